package guard

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// Finding is a line that was changed, and the rule that changed it.
type Finding struct {
	Line int
	Rule string
}

// Redact hides the secrets in a text that is no file, such as a task. The allowed values stay.
func Redact(content string, allowed ...string) (string, []Finding) {
	lines := text.NewLines(content)
	return RedactLines("", lines, lines.All(), allowed...)
}

// RedactLines returns some lines of a file without their secrets. Its cost depends little on the size of the file.
// For several parts of one file, or to hide in each file what was found in any, use NewFile and a Redactor.
func RedactLines(path string, lines text.Lines, within text.Range, allowed ...string) (string, []Finding) {
	file := NewFile(path, lines, allowed...)
	file.Scan(within)
	return NewRedactor(file).Lines(file, within)
}

// Redactor hides the secrets of scanned files: where they were found, and as whole tokens wherever else they occur.
type Redactor struct {
	ruleOf  map[string]string // by value
	lengths map[string][]int  // of the values, by their first minSpreadBytes
	starts  [256]bool         // their first bytes
}

// NewRedactor returns a redactor that knows the secrets found so far in some files.
func NewRedactor(files ...*File) *Redactor {
	r := &Redactor{ruleOf: map[string]string{}, lengths: map[string][]int{}}
	for _, file := range files {
		r.Learn(file)
	}
	return r
}

// Learn adds the secrets found so far in a file.
func (r *Redactor) Learn(file *File) {
	const maxValues = 100_000 // keeps memory bounded on a log that has a token in every line
	slices.SortFunc(file.secrets, inOrder)
	file.secrets = slices.Compact(file.secrets)
	for _, s := range file.secrets {
		value := file.slice(s.region)
		if !s.spreads || r.ruleOf[value] != "" || len(r.ruleOf) == maxValues {
			continue
		}
		value = strings.Clone(value)
		r.ruleOf[value], r.starts[value[0]] = s.rule, true
		if start := value[:minSpreadBytes]; !slices.Contains(r.lengths[start], len(value)) {
			r.lengths[start] = append(r.lengths[start], len(value))
		}
	}
}

// inOrder sorts secrets by position. Of two in one place, the rule that says more comes first.
func inOrder(a, b secret) int {
	return cmp.Or(a.start-b.start, vagueness(a.rule)-vagueness(b.rule), b.end-a.end, strings.Compare(a.rule, b.rule))
}

func vagueness(rule string) int {
	return slices.Index([]string{urlRule, headerRule, kubernetesRule, passwordRule, secretRule, genericRule}, rule)
}

// Lines returns scanned lines of a file that the redactor has learnt, without their secrets, and every line that this changed.
func (r *Redactor) Lines(file *File, within text.Range) (string, []Finding) {
	if within.Len() < 1 {
		return "", nil
	}
	shown := file.around(within, 0, 0)
	startsAt := func(s secret, offset int) int { return s.start - offset }
	first, _ := slices.BinarySearchFunc(file.secrets, shown.start, startsAt)
	last, _ := slices.BinarySearchFunc(file.secrets, shown.end, startsAt)
	hidden := slices.Concat(file.secrets[first:last], r.repeats(file, shown))
	if len(hidden) == 0 {
		return file.slice(shown), nil
	}
	var out strings.Builder
	var findings []Finding
	line, done := within.Start, shown.start
	for _, s := range merged(hidden) {
		kept := file.text[done:s.start]
		out.WriteString(kept + "[REDACTED " + s.rule + "]")
		line += strings.Count(kept, "\n")
		findings = append(findings, Finding{line, s.rule})
		done = s.end
	}
	out.WriteString(file.text[done:shown.end])
	return out.String(), slices.Compact(findings)
}

// Replace hides the known secrets in a text, and looks for no others.
func (r *Redactor) Replace(content string) string {
	if len(r.ruleOf) == 0 {
		return content
	}
	lines := text.NewLines(content)
	redacted, _ := r.Lines(NewFile("", lines), lines.All())
	return redacted
}

// merged sorts secrets, and makes one of those that overlap.
func merged(secrets []secret) (apart []secret) {
	slices.SortFunc(secrets, inOrder)
	for _, s := range secrets {
		if last := len(apart) - 1; last >= 0 && s.start < apart[last].end {
			apart[last].end = max(apart[last].end, s.end)
		} else {
			apart = append(apart, s)
		}
	}
	return apart
}

// repeats returns the places where a known value occurs as a whole token.
func (r *Redactor) repeats(file *File, within region) (found []secret) {
	if len(r.ruleOf) == 0 {
		return nil
	}
	content := file.text[:within.end]
	for at := within.start; at+minSpreadBytes <= len(content); at++ {
		if !r.starts[content[at]] || !startsToken(content, at) {
			continue
		}
		for _, length := range r.lengths[content[at:at+minSpreadBytes]] {
			place := region{at, min(at+length, len(content))}
			rule := r.ruleOf[file.slice(place)]
			if rule != "" && isBoundary(content, place.end) && !file.isCode(place) {
				found = append(found, secret{region: place, rule: rule})
			}
		}
	}
	return found
}

// startsToken also holds after an escape, such as \n or %20, and after a flag, such as -p.
func startsToken(s string, at int) bool {
	return isBoundary(s, at) || at >= 2 && s[at-2] == '\\' || at >= 3 && (s[at-3] == '%' || s[at-3:at-1] == " -")
}

// isBoundary reports whether an offset is not inside a word.
func isBoundary(s string, at int) bool {
	return at == 0 || at == len(s) || !isWordByte(s[at-1]) || !isWordByte(s[at])
}

const minSpreadBytes = 6

// spreads reports whether a secret is distinctive enough to be hidden wherever it occurs.
// A password such as "postgres" or "abc123" is not: elsewhere it is ordinary text.
func spreads(value, rule string) bool {
	switch {
	case len(value) < minSpreadBytes:
		return false
	case rule == genericRule || rule == kubernetesRule: // these also take values that are no secret
		return !strings.Contains(value, " ") && (isRandom(value) || isStrong(value))
	case rule == keyRule:
		return isRandom(value)
	}
	if isRandom(value) || looksChosen(value) {
		return !isStock(value)
	}
	words := wordsOf(value)
	isPlain := consistsOf(value, letters) && len(value) < 15 || len(value) < 10
	return !isPlain && !isLabel(value) && !slices.ContainsFunc(words, isStockWord) && (!strings.Contains(value, " ") || isPassphrase(value, 3))
}
