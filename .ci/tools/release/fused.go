package main

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var fusedInstruction = regexp.MustCompile(`\((ctxpan/\S+)\)\s+FN?M(?:ADD|SUB)[SD]\b`)

// checkRounding fails if the compiler fuses a multiplication with an addition anywhere in the project's own code.
// See package portable.
func checkRounding(t target) error {
	assembly, err := t.goCommand("build", "-trimpath", "-gcflags", "ctxpan/...=-S", "./ui/cli").CombinedOutput()
	if err != nil {
		return fmt.Errorf("cannot list the instructions for %s: %w", t.arch, err)
	}
	var places []string
	for line := range bytes.Lines(assembly) {
		if !bytes.Contains(line, []byte("\tF")) { // there are millions, and few are floating-point instructions
			continue
		}
		if match := fusedInstruction.FindSubmatch(line); match != nil {
			places = append(places, string(match[1]))
		}
	}
	if places == nil {
		return nil
	}
	slices.Sort(places)
	return fmt.Errorf("%s would round otherwise than amd64. Write float32(a*b) or float64(a*b) for the product that is added at\n%s",
		t.arch, strings.Join(slices.Compact(places), "\n"))
}
