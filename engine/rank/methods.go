package rank

import (
	"slices"

	"ctxpan/engine/intent"
	"ctxpan/index"
)

// Two of the ways of finding a file.
const (
	DependencyWalk = "dependency"
	Semantic       = "semantic"
)

var lexicalSignals = []Signal{matchTask, pathTask, baseContains, definesName, pathNamed, moduleNamed, inTrace, soughtDefinition}

// The ways of finding a file, by the signals that show them.
var methods = []struct {
	name    string
	signals []Signal
}{
	{"lexical", lexicalSignals},
	{Semantic, []Signal{meansSame}},
	{DependencyWalk, []Signal{pinUses, usesPin, pinImports, pinTwin, leadUses, usesLead, leadResolved, linkedToMatch, chased}},
	{"recent edits", []Signal{similarCommits, commitNamed, pinChangedWith, uncommitted}},
}

// threshold is the value above which a signal has found a file. Everything is a little alike in meaning.
func threshold(signal Signal) float32 { return 0.7 * flag(signal == meansSame) }

// MethodNames lists the ways in which this search finds files.
func (s *Search) MethodNames() (names []string) {
	for _, method := range methods {
		if method.name != Semantic || s.Cosines != nil {
			names = append(names, method.name)
		}
	}
	return names
}

// Methods names the ways in which a candidate was found.
func (c *Candidate) Methods() []string {
	var names []string
	for _, method := range methods {
		if slices.ContainsFunc(method.signals, func(signal Signal) bool { return c.Signals[signal] > threshold(signal) }) {
			names = append(names, method.name)
		}
	}
	return names
}

// isConnected reports whether anything ties a file to the task. Size, age and neighbourhood alone do not,
// and uncommitted changes only where the task is to review or mend them.
func (s *Search) isConnected(id index.ID) bool {
	for _, method := range methods {
		for _, signal := range method.signals {
			if s.columns[signal].at(id) > threshold(signal) && (signal != uncommitted || s.Intent == intent.Review || s.Intent == intent.BugFix) {
				return true
			}
		}
	}
	return false
}
