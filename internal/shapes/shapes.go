// Package shapes builds the extreme dungeons: the longest corridor and the widest
// breadth-first layer that we know for a size.
//
// Its functions are pure and use only integers, so they give the same cells on every
// machine and goroutines may call them at once.
package shapes
