package needs

import (
	"strings"

	"ctxpan/engine/task"
	"ctxpan/engine/xref"
)

const maxDescribingWords, maxNameWords = 12, 4

// nameInClause returns the longest run of a clause's words that the source writes as one name,
// as daysInMonth is in "the method that gives the number of days in the month".
func (f *Finder) nameInClause(clause string) (name string, found bool) {
	words := xref.SpellingOf(clause)
	words = words[:min(len(words), maxDescribingWords)]
	for length := min(len(words), maxNameWords); length > 1; length-- {
		for start := 0; start+length <= len(words); start++ {
			run := words[start : start+length]
			if task.IsCommon(run[0]) || task.IsCommon(run[length-1]) {
				continue
			}
			files := f.sourcesThatMayHave(run)
			if len(files) <= maxTrailFiles && f.namesSomething(trail{run, run, f.search.Xref.Spelled(run, files)}) {
				return strings.Join(run, " "), true
			}
		}
	}
	return "", false
}
