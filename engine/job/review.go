package job

import (
	"cmp"
	"strconv"
	"strings"

	"ctxpan/index/text"
)

// Work is a part of the user's own work.
type Work int

// The parts.
const (
	Latest      Work = iota // "my changes": the uncommitted ones or, if there are none, the branch
	Uncommitted             // "the staged changes"
	Branch                  // "this PR"
	LastCommits             // "the last 3 commits"
)

// Changes is the changes that a task's wording points at.
type Changes struct {
	Work     Work
	Commits  int      // for LastCommits
	Base     string   // the "main" of "against main", which may prove to be no branch
	IsReview bool     // and not only a summary
	CueWords []string // they say nothing of the code
}

// The noun must follow the verb and end its phrase, since "review the diff parser" and "check why my changes are lost" mean other things.
var changesPattern = text.Pattern(`(?i)^\W*(?:(?:please|pls|can|could|would|you|now|ok|then|let'?s|help|me|do|give|a|an|quick|quickly|carefully|thorough|security|code|self|sanity|double|is|are|there|take|have)\W+)*` +
	`(?:(review|check|audit|critique|proofread|inspect|look (?:over|at|through)|go (?:over|through)|feedback|any(?:thing)? (?:wrong|bugs|problems|issues)|find (?:bugs|problems|issues))|summari[sz]e|describe|explain)` +
	`((?: (?:of|on|in|with|all|my|our|the|this|these|those|current|recent|latest|last|local|pending|new|code|git|feature|uncommitted|unstaged|staged|unpushed|working|\d+))*)` +
	`(?: (changes?|diffs?|edits|work|patch|tree|branch|pr|mr|pull request|merge request|commits?|what (?:i|we)(?:'ve| have| just)? (?:changed|did|done|wrote)))?` +
	`(?:\s*$|[,;:.?!](?:\s|$)| (?:for|on|in|to|before|against|since|vs|versus|compared|from|and|so|please|that|i|we)\b)`)

var (
	basePattern    = text.Pattern("(?i)\\b(?:against|since|vs\\.?|versus|compared (?:to|with)|from) (?:the )?`?([\\w./~^@-]*[\\w^])")
	branchPattern  = text.Pattern(`(?i)\b(?:this|my|the|current) (?:feature )?(?:branch|pr|mr|pull request|merge request)\b`)
	numeralPattern = text.Pattern(`\d+`)
)

// FindChanges reports whether a task asks for a look at the user's changes, and at which.
func FindChanges(task string) (changes Changes, found bool) {
	headline, _, _ := strings.Cut(strings.TrimSpace(text.Clip(task, maxWordingBytes)), "\n")
	headline = strings.Join(strings.Fields(strings.ReplaceAll(headline, "’", "'")), " ")
	match := changesPattern().FindStringSubmatch(strings.ToLower(headline))
	if match == nil {
		return changes, false
	}
	verb, qualifiers, noun := match[1], split(match[2]), match[3]
	isBareReview := verb == "review" && match[2] == "" && len(match[0]) == len(headline)
	if noun == "" && !isBareReview || noun == "tree" && !uncommittedCues.in(qualifiers) {
		return changes, false
	}
	changes = Changes{IsReview: verb != "", CueWords: strings.FieldsFunc(match[0], func(r rune) bool { return r < 'a' || r > 'z' })}
	isCommit := strings.HasPrefix(noun, "commit")
	count, _ := strconv.Atoi(numeralPattern().FindString(match[2]))
	switch branch := branchPattern().FindString(headline); {
	case uncommittedCues.in(qualifiers):
		changes.Work = Uncommitted
	case isCommit && (count > 0 || noun == "commit"):
		changes.Work, changes.Commits = LastCommits, cmp.Or(count, 1)
	case isCommit || branch != "" || branchCues.in(split(match[0])):
		changes.Work = Branch
		changes.CueWords = append(changes.CueWords, strings.Fields(strings.ToLower(branch))...)
	}
	if base := basePattern().FindStringSubmatch(headline); base != nil {
		changes.Base = base[1]
	}
	return changes, true
}

const (
	uncommittedCues cues = "uncommitted unstaged staged working"
	branchCues      cues = "branch pr mr request unpushed"
)
