// Package glob matches paths against the patterns that users write.
package glob

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/text"
)

// Signs are the characters that make a pattern more than a path.
const Signs = `[]*?{}\`

// signsInNames are those that real names hold, as in app/[slug] or {{project}}.
const signsInNames = `[]?{}\`

// Check rejects the first of patterns that is not a valid glob.
func Check(patterns []string) error {
	for _, pattern := range patterns {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a valid glob", pattern)
		}
	}
	return nil
}

// Matches reports whether any of patterns matches a path or a folder above it. As in .gitignore,
// a glob without a slash matches at any depth, and one that starts with a slash only at the root.
// Accents count only in the latter, which can thus name one file and no other.
func Matches(patterns []string, name string) bool {
	for _, pattern := range patterns {
		spell := text.Fold
		if strings.HasPrefix(pattern, "/") {
			spell = text.Compose
		}
		if matches(spell(pattern), spell(name)) {
			return true
		}
	}
	return false
}

func matches(pattern, name string) bool {
	if strings.ContainsAny(pattern, signsInNames) {
		pattern = escapeParts(pattern, func(part string) bool { return hasPart(name, part) })
	}
	pattern = strings.TrimSuffix(pattern, "/")
	anywhere := !strings.Contains(pattern, "/")
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	if pattern == "." || pattern == "" && !anywhere {
		return true
	}
	if !anywhere && !strings.ContainsAny(pattern, Signs) {
		return strings.HasPrefix(name, pattern) && (len(name) == len(pattern) || name[len(pattern)] == '/')
	}
	for part := name; part != "." && part != "/"; part = path.Dir(part) {
		candidate := part
		if anywhere {
			candidate = path.Base(part)
		}
		if doublestar.MatchUnvalidated(pattern, candidate) {
			return true
		}
	}
	return false
}

// Resolve returns patterns in which a part that is the name of a file or folder among paths matches only that name.
// Otherwise "[slug]" would also match the names s, l, u and g.
func Resolve(patterns []string, paths iter.Seq[string]) []string {
	exists := func(part string) bool {
		part = text.Fold(part)
		for name := range paths {
			if hasPart(text.Fold(name), part) {
				return true
			}
		}
		return false
	}
	resolved := slices.Clone(patterns)
	for i, pattern := range patterns {
		resolved[i] = escapeParts(pattern, exists)
	}
	return resolved
}

// escapeParts takes literally each part of pattern, between slashes, that is a name.
func escapeParts(pattern string, isName func(part string) bool) string {
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		if strings.ContainsAny(part, signsInNames) && isName(part) {
			parts[i] = Escape(part)
		}
	}
	return strings.Join(parts, "/")
}

func hasPart(name, part string) bool {
	return strings.Contains(name, part) && slices.Contains(strings.Split(name, "/"), part)
}

var escaper = strings.NewReplacer(`[`, `\[`, `]`, `\]`, `*`, `\*`, `?`, `\?`, `{`, `\{`, `}`, `\}`, `\`, `\\`)

// Escape returns the glob in which each character of name stands for itself.
func Escape(name string) string { return escaper.Replace(name) }

// Exactly returns the glob that matches one file or folder and no other.
func Exactly(name string) string { return "/" + Escape(name) }
