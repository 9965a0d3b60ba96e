// Package task reads a task in plain words, or a pasted issue, for what can be searched.
package task

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// Zone is a part of a task whose words are worth something different.
type Zone int

// The zones. Lead is the start of the prose, and is counted in Prose too.
const (
	Headline Zone = iota
	Lead
	Prose
	Code
	zones
)

const (
	maxTerms    = 400 // a pasted log has thousands, and they add nothing
	maxNames    = 200
	leadWords   = 50
	minorWeight = 0.4
)

// Term is a search term, with how often each zone of the task has it.
type Term struct {
	Text      string
	Word      string  // how the task first spelled it
	Common    bool    // a stop word: it has no weight, but may be part of a phrase
	Compound  bool    // stands for a whole word of several parts
	IsRelated bool    // a synonym or an associated word, added for one of the task's
	StandIns  []int32 // the positions of the related terms that were added for it
	counts    [zones]float32
	isMinor   bool // it counts for less: a word that any report has, or one character of a longer word
}

// In is the term's weight in one zone. Repeating a word adds less and less.
func (t Term) In(zone Zone) float32 { return t.termFrequency(t.counts[zone]) }

// Weight is the term's weight in the whole task.
func (t Term) Weight() float32 {
	return t.termFrequency(t.counts[Headline] + t.counts[Prose] + t.counts[Code])
}

func (t Term) termFrequency(n float32) float32 {
	if t.Common {
		return 0
	}
	if t.isMinor {
		return minorWeight * 4 * n / (n + 3)
	}
	return 4 * n / (n + 3)
}

// Name is a word that may be an identifier of the repository.
type Name struct {
	Text       string
	InHeadline bool
	InProse    bool
	IsCode     bool     // spelled or marked as code
	Owners     []string // the "a" of "a.b"
}

// Task is a task, analysed.
type Task struct {
	Headline string
	Prose    string
	Long     bool // more than a sentence or two
	Terms    []Term
	Names    []Name
	Phrases  [][]int32 // each line as positions in Terms; the first is the headline
	Mentions []Mention
	Commits  []string // words that may be commit ids

	written   string // with the added words
	fragments int    // the terms that are one character of a longer word, which have a limit of their own
	termAt    map[string]int32
	nameAt    map[string]int
}

var (
	htmlComment = text.Pattern(`(?s)<!--.*?-->`)
	redaction   = text.Pattern(`\[REDACTED [\w-]+\]`) // the guard's words, and not the user's
	link        = text.Pattern(`https?://[^\s)>\]]+`)
	// What issue forms add: headings, check boxes, and lists of versions.
	formLine = text.Pattern(`^(?:#{2,} .{0,60}|\*\*[^*]{0,60}\*\*:?|[-*] \[[ xX]\].*|Description|Traceback \(most recent call last\):|\(last modified by .*\)|</?(?:details|summary)>.*|[-*]? ?[\w ./-]{1,30}(?:: *|==| {2,})(?:v?\d+\.\d[\w.+-]*|None)(?: .{0,30})?)$`)
)

// Parse analyses written. Added words count as part of the headline; dropped ones count for nothing.
func Parse(written string, added, dropped []string) *Task {
	if strings.Contains(written, "<!--") {
		written = htmlComment().ReplaceAllString(written, "")
	}
	if strings.Contains(written, "[REDACTED ") {
		written = redaction().ReplaceAllString(written, " ")
	}
	written = text.Compose(strings.TrimSpace(written))
	t := &Task{termAt: map[string]int32{}, nameAt: map[string]int{}}
	t.written = written + "\n" + text.Compose(strings.Join(added, " "))
	t.Mentions, t.Commits = findMentions(t.written, nil), findCommits(t.written)
	if strings.Contains(written, "://") {
		written = link().ReplaceAllString(written, " ")
	}
	headline, body, _ := strings.Cut(written, "\n")
	t.Headline = strings.TrimSpace(headline)
	t.read(t.Headline, Headline)
	for _, word := range added {
		t.read(word, Headline)
	}
	t.readBody(body)
	t.Long = len(strings.Fields(written)) > 40 || strings.Count(written, "\n") > 2
	isTopical := func(term Term) bool { return !term.Common && !smallTalk[strings.ToLower(term.Word)] }
	if !slices.ContainsFunc(t.Terms, isTopical) && !t.IsName() {
		t.Terms, t.Names, t.Phrases = nil, nil, nil
	}
	for i, term := range t.Terms {
		t.Terms[i].isMinor = term.isMinor || reportBoilerplate[strings.ToLower(term.Word)]
	}
	t.Drop(dropped)
	return t
}

// Drop makes words count for nothing.
func (t *Task) Drop(words []string) {
	for _, word := range words {
		if at, known := t.termAt[terms.Whole(word)]; known && t.Terms != nil {
			t.Terms[at].Common = true
		}
	}
	t.Names = slices.DeleteFunc(t.Names, func(name Name) bool { return slices.Contains(words, name.Text) })
	clear(t.nameAt)
	for at, name := range t.Names {
		t.nameAt[name.Text] = at
	}
}

// Named returns the task's mention of an identifier.
func (t *Task) Named(identifier string) (Name, bool) {
	if at, known := t.nameAt[identifier]; known {
		return t.Names[at], true
	}
	return Name{}, false
}

var bareName = text.Pattern("^`?[\\w$[:^ascii:]]+(?:(?:\\.|::|#)[\\w[:^ascii:]]+)*(?:\\(\\))?`?$")

// IsName reports whether the whole task is one identifier, such as "Engine" or "Engine.Run".
func (t *Task) IsName() bool {
	return t.Prose == "" && !t.Long && len(t.Names) > 0 && bareName().MatchString(t.Headline) && !smallTalk[strings.ToLower(t.Headline)]
}

// Keywords returns up to limit words, those of the headline first, and then the most frequent in the prose.
func (t *Task) Keywords(limit int) []string {
	ranked := slices.DeleteFunc(slices.Clone(t.Terms), func(term Term) bool { return term.Common })
	slices.SortStableFunc(ranked, func(a, b Term) int {
		return cmp.Or(cmp.Compare(min(b.counts[Headline], 1), min(a.counts[Headline], 1)), cmp.Compare(b.In(Prose), a.In(Prose)))
	})
	var words []string
	for _, term := range ranked {
		if _, isWholeWord := t.Named(term.Word); isWholeWord && len(words) < limit {
			words = append(words, term.Word)
		}
	}
	return words
}

// Sentences returns the task's prose on one line, which is what is embedded.
func (t *Task) Sentences() string { return strings.Join(strings.Fields(t.Headline+" "+t.Prose), " ") }
