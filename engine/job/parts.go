package job

import (
	"slices"
	"strings"

	"ctxpan/index/text"
)

const (
	imperatives cues = "add store save persist expose return show display render list let allow make update change validate check send emit log " +
		"parse read write accept pass wire register document test cover handle support include filter sort migrate remove delete hide fix " +
		"create implement record count cache surface put use call rename move"
	maxParts = 5
)

var clauseBreak = text.Pattern(`[,;:.] (?:and |then |and then |also )?| (?:and then|and also|then|and) | [-*] | \d[.)] `)

// findParts returns the clauses of a task such as "store it, expose it in the API, and show it in the menu", if it asks for several things.
func findParts(wording string) (parts []string) {
	for _, clause := range clauseBreak().Split(wording, -1) {
		words := split(clause)
		start := cues("please also finally then").skip(words, 0)
		if imperatives.at(words, start) > 0 && slices.ContainsFunc(words[start+1:], isSubject) {
			parts = append(parts, strings.TrimSpace(clause))
		}
	}
	if len(parts) < 2 {
		return nil
	}
	return parts[:min(len(parts), maxParts)]
}

// isSubject is false of the words of "include a test" and "update the docs", which come with any job and cannot be searched for.
func isSubject(w word) bool {
	return w.isSpecific() && cues("test tests spec specs docs documentation").at(sentence{w}, 0) == 0
}
