// Package demotest gives tests a small demo, and a home of their own.
package demotest
