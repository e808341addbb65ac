// Package peertest holds only tests. They compare the commands' numbers on demo faces with those of
// the Python peer, which resources/bench/peer/record.py recorded, so they need neither Python nor real faces.
package peertest
