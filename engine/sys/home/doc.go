// Package home says where the program keeps a user's projects and logs.
package home
