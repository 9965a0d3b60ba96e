// Package guard treats retrieved text as data: it finds secrets, and lines that address a model.
package guard

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// Secret is something that must not leave. One that spans lines is reported line by line.
type Secret struct {
	Line  int
	Rule  string
	Value string
}

// How many lines a secret may stand below the word that gives it away.
const reach = 2

// Load reads the rules, which is worth doing beside other work.
func Load() { loadRules() }

// Find returns the secrets in some lines of a text, judging them in their context. The allowed values are none.
func Find(lines text.Lines, within text.Range, allowed ...string) []Secret {
	around := text.Range{Start: max(within.Start-reach, 1), End: min(within.End+reach, lines.Count())}
	content, secrets, set := lines.Slice(around), keyBlocks(lines, within), loadRules()
	for at, passages := range set.passages(content) {
		line, counted := around.Start, 0
		for _, p := range passages {
			set.Rules[at].find(content[p.start:p.end], func(offset int, secret string) {
				line, counted = line+strings.Count(content[counted:p.start+offset], "\n"), p.start+offset
				for i, part := range strings.Split(secret, "\n") {
					if part = strings.TrimSpace(part); part != "" && within.Has(line+i) && !isArmour(part) {
						secrets = append(secrets, Secret{line + i, set.Rules[at].ID, part})
					}
				}
			})
		}
	}
	return slices.DeleteFunc(distinct(secrets, lines), func(secret Secret) bool { return slices.Contains(allowed, secret.Value) })
}

// distinct orders secrets by line, and drops each that its line has only as part of the one before.
func distinct(secrets []Secret, lines text.Lines) (kept []Secret) {
	slices.SortStableFunc(secrets, func(a, b Secret) int { return cmp.Or(a.Line-b.Line, len(b.Value)-len(a.Value)) })
	for _, secret := range slices.Compact(secrets) {
		if last := len(kept) - 1; last < 0 || kept[last].Line != secret.Line || !strings.Contains(kept[last].Value, secret.Value) ||
			strings.Count(lines.Line(secret.Line), secret.Value) > strings.Count(kept[last].Value, secret.Value) {
			kept = append(kept, secret)
		}
	}
	return kept
}

var plainWord = text.Pattern(`^(?:[A-Za-z_]{1,11}|\d{1,6})$`)

// Redactor returns a replacer that hides every occurrence of the secrets.
// A password such as "root" is hidden only in an address if it was found in one, and else only as a value: elsewhere it is code.
func Redactor(secrets []Secret) *strings.Replacer {
	secrets = slices.Clone(secrets)
	slices.SortStableFunc(secrets, func(a, b Secret) int { return len(b.Value) - len(a.Value) })
	var pairs []string
	for _, secret := range secrets {
		mark, isPlain := "[REDACTED "+secret.Rule+"]", plainWord().MatchString(secret.Value)
		if isPlain && (secret.Rule == urlRule || secret.Rule == dsnRule) {
			pairs = append(pairs, ":"+secret.Value+"@", ":"+mark+"@")
			continue
		}
		// A replacer takes the match that starts first. So every secret has these, or a word could hide only the start of a longer one.
		for _, lead := range []string{`"`, "'", "=", "= ", ": ", ">"} {
			pairs = append(pairs, lead+secret.Value, lead+mark)
		}
		if !isPlain || !strings.HasSuffix(secret.Rule, "-password") {
			pairs = append(pairs, secret.Value, mark)
		}
	}
	return strings.NewReplacer(pairs...)
}

// Redact hides the secrets in a text that stands alone, such as a task. The allowed values stay.
func Redact(content string, allowed ...string) (string, []Secret) {
	lines := text.NewLines(content)
	secrets := Find(lines, lines.All(), allowed...)
	return Redactor(secrets).Replace(content), secrets
}

func lineStart(s string, at int) int { return strings.LastIndexByte(s[:at], '\n') + 1 }

func lineEnd(s string, at int) int {
	if end := strings.IndexByte(s[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(s)
}
