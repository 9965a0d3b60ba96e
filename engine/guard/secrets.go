// Package guard treats retrieved text as data: it hides secrets, and finds lines that address a model.
//
// Whether a value is a secret depends on where it stands. A File knows from its path whether it is code,
// settings or mixed text, and finds the secrets in some of its lines. A Redactor replaces them there,
// and wherever else they occur. Redact and RedactLines do both steps for one text.
//
// The search has three steps, each in its own files:
//   - layout.go and lexer.go tell the format from the path, and the strings and comments of code.
//   - A trigger, which is a word such as "pass" or "://", calls a finder that proposes candidates. There are finders for
//     a name and its value (assignments.go, operands.go, pairs.go), for addresses.go and commands.go,
//     and for values that only their shape gives away (statements.go).
//   - judge.go decides on each candidate, from its name's meaning (names.go), its shape (shapes.go),
//     and whether it only stands in for a secret (references.go).
//
// Private keys (keys.go), Kubernetes Secrets, gitleaks' tokens (rules.go) and encoded text need no trigger.
package guard

import (
	"slices"
	"strings"
	"sync"

	"ctxpan/index/multimatch"
	"ctxpan/index/text"
)

// File is a text in which secrets are looked for. It serves one goroutine at a time.
type File struct {
	layout
	lines   text.Lines
	text    string
	allowed []string

	secrets   []secret
	scanned   []text.Range
	hasNames  bool     // the whole text has been searched for named values
	literals  []region // the strings and comments of code, once needed
	isLexed   bool
	decodings int // how many times the text was decoded from another
}

// region is a stretch of a text, in bytes.
type region struct{ start, end int }

// secret is a region to hide. It never holds a line end.
type secret struct {
	region
	rule    string
	spreads bool // its value is also hidden wherever else it occurs
}

// The names of the guard's own rules. The others are gitleaks'.
const (
	passwordRule   = "password"
	secretRule     = "secret"
	urlRule        = "url-password"
	headerRule     = "authorization-header"
	kubernetesRule = "kubernetes-secret"
	keyRule        = "private-key"
)

// A value stands at most so many lines below, or above, the word that gives it away.
const linesBelow, linesAbove = 12, 2

// Load reads the rules, which is worth doing beside other work.
func Load() {
	triggers.once.Do(loadTriggers)
	loadRules()
}

// NewFile prepares to search a text. The path is empty for a text that is no file, such as a log or a task.
// The allowed values are never taken for secrets.
func NewFile(path string, lines text.Lines, allowed ...string) *File {
	return &File{layout: layoutOf(path, lines.Text), lines: lines, text: lines.Text, allowed: allowed}
}

// All is the range of every line.
func (f *File) All() text.Range { return f.lines.All() }

// Scan finds the secrets in some lines, judging them in their context. Lines are not scanned twice.
func (f *File) Scan(within text.Range) {
	within = text.Range{Start: max(within.Start, 1), End: min(within.End, f.lines.Count())}
	covers := func(seen text.Range) bool { return seen.Has(within.Start) && seen.Has(within.End) }
	if within.Len() < 1 || slices.ContainsFunc(f.scanned, covers) {
		return
	}
	if f.scanned == nil {
		f.findPrivateKeys()
		f.findKubernetesSecrets()
		if f.isBareSecret && !standsIn(strings.TrimSpace(f.text)) {
			f.add(region{0, len(f.text)}, secretRule)
		}
	}
	f.scanned = append(f.scanned, within)
	if !f.hasNames {
		f.findNamed(f.around(within, linesBelow, linesAbove))
	}
	f.findTokens(f.around(within, ruleReach, ruleReach))
	f.findEncoded(f.around(within, 0, 0))
}

// ScanNames finds the named values in the whole text, so that an excerpt which repeats one without its name hides it too.
func (f *File) ScanNames() {
	if !f.hasNames {
		f.hasNames = true
		f.findNamed(region{0, len(f.text)})
	}
}

// ScanNamesIfSmall does so for a file whose size makes it cheap.
func (f *File) ScanNamesIfSmall() {
	const smallFileBytes = 32 << 10
	if len(f.text) <= smallFileBytes {
		f.ScanNames()
	}
}

// MayRepeatSecret reports whether a line has a word that could be a secret which the file names elsewhere.
func (f *File) MayRepeatSecret(line int) bool {
	isGap := func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`()[]{},;:=", r) }
	for word := range strings.FieldsFuncSeq(f.slice(f.around(text.Range{Start: line, End: line}, 0, 0)), isGap) {
		if mayBeUnnamedSecret(word) {
			return true
		}
	}
	return false
}

// around returns the bytes of some lines and of their neighbours.
func (f *File) around(r text.Range, before, after int) region {
	return region{f.lines.Offset(max(r.Start-before, 1)), f.lines.Offset(min(r.End+after, f.lines.Count()) + 1)}
}

// trigger is a word that may give a secret away, and the function that looks for that secret.
// The function returns the offset before which it need not be called again.
type trigger struct {
	word string
	look func(f *File, at int) int
}

// triggers cannot be a sync.OnceValue, since its functions call findNamed again for what they decode.
var triggers struct {
	once  sync.Once
	list  []trigger
	words *multimatch.Set
}

func loadTriggers() {
	list := []trigger{
		{"://", (*File).findInURL}, {"@tcp(", (*File).findInDSN}, {"@unix(", (*File).findInDSN},
		{"bearer ", (*File).findBearer}, {"identified ", (*File).findIdentifiedBy}, {"%3d", (*File).findEscaped}, {" -u ", (*File).findAfterUserFlag},
	}
	for _, stem := range nameStems {
		list = append(list, trigger{stem, (*File).findAssigned})
	}
	for _, c := range commands {
		list = append(list, trigger{c.program, c.find})
	}
	for word := range known().cues {
		list = append(list, trigger{word, (*File).findAfterCue})
	}
	words := make([]string, len(list))
	for i, t := range list {
		words[i] = t.word
	}
	triggers.list, triggers.words = list, multimatch.New(words...)
}

// findNamed finds the values that a name, a command or an address marks as secrets.
func (f *File) findNamed(within region) {
	triggers.once.Do(loadTriggers)
	resume := make([]int, len(triggers.list))
	for offset, word := range triggers.words.All(f.text[within.start:within.end]) {
		if at := within.start + offset; at >= resume[word] {
			resume[word] = triggers.list[word].look(f, at)
		}
	}
}

// add records a secret, line by line.
func (f *File) add(r region, rule string) {
	for line := range strings.Lines(f.slice(r)) {
		value := strings.TrimSpace(line)
		if value != "" && !slices.Contains(f.allowed, value) {
			start := r.start + strings.Index(line, value)
			f.secrets = append(f.secrets, secret{region{start, start + len(value)}, rule, spreads(value, rule)})
		}
		r.start += len(line)
	}
}

func (f *File) slice(r region) string { return f.text[r.start:r.end] }

// lineBefore returns the text between an offset and the start of its line, or the nearest part of a long line.
func (f *File) lineBefore(at int) string {
	const farthest = 200
	near := f.text[max(at-farthest, 0):at]
	return near[lineStart(near, len(near)):]
}

// skip returns the first offset from at on whose byte is not in a set.
func (f *File) skip(at int, set string) int {
	for at < len(f.text) && strings.IndexByte(set, f.text[at]) >= 0 {
		at++
	}
	return at
}

func lineStart(s string, at int) int { return strings.LastIndexByte(s[:at], '\n') + 1 }

func lineEnd(s string, at int) int {
	if end := strings.IndexByte(s[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(s)
}
