// Package termprobe keeps bubbletea from probing the terminal as the program starts.
//
// bubbletea's init asks for the background colour and waits five seconds for an answer, in every command,
// unless TERM is "dumb". Go initialises ready packages in the order of their paths, and this one
// needs only os, so it comes before any under github.com. TestInitialisationOrder checks that.
package termprobe

import "os"

var term, hasTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it from the init of a package that imports bubbletea.
func Restore() {
	if hasTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
