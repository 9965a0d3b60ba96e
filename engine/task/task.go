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

// Term is a search term and how much the task insists on it.
type Term struct {
	Text      string
	Word      string  // how the task first spelled it
	Common    bool    // says nothing alone, but may be part of a quotation
	Compound  bool    // stands for a whole word of several parts
	IsRelated bool    // it is not the task's, but stands in for one that is
	StandIns  []int32 // the positions of those that stand in for it
	counts    [zones]float32
	isMinor   bool // it counts for less: a stock word of reports, or one character of a longer word
}

// In is the term's weight in one zone. Repeating a word adds less and less.
func (t Term) In(zone Zone) float32 { return t.saturate(t.counts[zone]) }

// Weight is the term's weight in the whole task.
func (t Term) Weight() float32 {
	return t.saturate(t.counts[Headline] + t.counts[Prose] + t.counts[Code])
}

func (t Term) saturate(n float32) float32 {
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
	if !slices.ContainsFunc(t.Terms, func(term Term) bool { return !term.Common && !chatter[strings.ToLower(term.Word)] }) && !t.IsName() {
		t.Terms, t.Names, t.Phrases = nil, nil, nil
	}
	for i, term := range t.Terms {
		t.Terms[i].isMinor = term.isMinor || stock[strings.ToLower(term.Word)]
	}
	t.drop(dropped)
	return t
}

func (t *Task) readBody(body string) {
	var prose strings.Builder
	fenced, proseWords := false, 0
	for line := range strings.Lines(body) {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			fenced = !fenced
		case trimmed == "" || len(trimmed) < 200 && formLine().MatchString(trimmed):
		case fenced || looksLikeCode(trimmed):
			t.read(trimmed, Code)
		case proseWords < leadWords:
			proseWords += len(strings.Fields(trimmed))
			t.read(trimmed, Prose, Lead)
			prose.WriteString(line)
		default:
			t.read(trimmed, Prose)
			prose.WriteString(line)
		}
	}
	t.Prose = prose.String()
}

// looksLikeCode tells code and logs from sentences, by punctuation against small words.
func looksLikeCode(line string) bool {
	for _, opening := range []string{">>>", "$ ", "File \"", "at ", "import ", "from ", "def ", "class ", "return ", "#include"} {
		if strings.HasPrefix(line, opening) && !strings.HasSuffix(line, ".") {
			return true
		}
	}
	smallWords := 0
	for word := range strings.FieldsSeq(line) {
		if common[strings.ToLower(word)] {
			smallWords++
		}
	}
	marks := 0
	for _, mark := range "=(){}[];" {
		marks += strings.Count(line, string(mark))
	}
	return marks > smallWords && smallWords < 3
}

func (t *Task) read(line string, zones ...Zone) {
	var phrase []int32
	previous, previousEnd, ticks := "", 0, 0
	for at, word := range terms.Words(line) {
		between := line[min(previousEnd, at):at]
		ticks += strings.Count(between, "`")
		parts, whole := terms.Split(word)
		isMember := previous != "" && (between == "." || between == "::" || between == "#" || between == "->" || between == "().")
		marked := ticks%2 == 1 || strings.HasPrefix(line[at+len(word):], "(") || isMember && len(previous) > 1
		isCommon := whole == "" && !marked && common[strings.ToLower(word)]
		isFragment := terms.IsFragment(line, at, word)
		spelled := slices.Collect(terms.Parts(word))
		for i, part := range parts {
			spelling := word
			if len(spelled) == len(parts) {
				spelling = spelled[i]
			}
			isFiller := whole != "" && common[strings.ToLower(spelling)]
			term := t.count(Term{Text: part, Word: spelling, Common: isCommon || isFiller, isMinor: isFragment}, zones)
			if !terms.IsCharacter(word) {
				phrase = append(phrase, term)
			}
		}
		if whole != "" {
			t.count(Term{Text: whole, Word: word, Compound: true}, zones)
		}
		if name := t.name(word, isCommon || isFragment); name != nil {
			name.InHeadline = name.InHeadline || zones[0] == Headline
			name.InProse = name.InProse || zones[0] != Code
			name.IsCode = name.IsCode || marked || whole != "" || strings.Contains(word, "_") || zones[0] == Code
			if isMember && !slices.Contains(name.Owners, previous) {
				name.Owners = append(name.Owners, previous)
			}
		}
		previous, previousEnd = word, at+len(word)
	}
	t.Phrases = append(t.Phrases, phrase)
}

func (t *Task) count(term Term, zones []Zone) int32 {
	at, known := t.termAt[term.Text]
	if !known {
		if len(t.Terms)-t.fragments >= maxTerms || term.isMinor && t.fragments >= maxTerms {
			return terms.None
		}
		if term.isMinor {
			t.fragments++
		}
		at = int32(len(t.Terms))
		t.termAt[term.Text], t.Terms = at, append(t.Terms, term)
	}
	if !term.Common {
		t.Terms[at].Common = false
		t.Terms[at].isMinor = t.Terms[at].isMinor && term.isMinor
		for _, zone := range zones {
			t.Terms[at].counts[zone]++
		}
	}
	return at
}

func (t *Task) name(word string, isCommon bool) *Name {
	at, known := t.nameAt[word]
	if !known {
		if isCommon || len(word) < 2 && t.Headline != word || word[0] <= '9' || len(t.Names) >= maxNames {
			return nil
		}
		at = len(t.Names)
		t.nameAt[word], t.Names = at, append(t.Names, Name{Text: word})
	}
	return &t.Names[at]
}

func (t *Task) drop(words []string) {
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
	return t.Prose == "" && !t.Long && len(t.Names) > 0 && bareName().MatchString(t.Headline) && !chatter[strings.ToLower(t.Headline)]
}

// Keywords returns up to limit words, those that the task insists on most first.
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
