// Package glob matches paths against the patterns that users write.
package glob

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/text"
)

// Matches reports whether any of patterns matches a path or a folder above it. As in .gitignore,
// a glob without a slash matches at any depth, and one that starts with a slash only at the root.
func Matches(patterns []string, name string) bool {
	for _, glob := range patterns {
		glob = strings.TrimSuffix(glob, "/")
		anywhere := !strings.Contains(glob, "/")
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		if !anywhere && !strings.ContainsAny(glob, Signs) {
			if glob == "" || glob == "." || strings.HasPrefix(name, glob) && (len(name) == len(glob) || name[len(glob)] == '/') {
				return true
			}
			continue
		}
		for part := name; part != "."; part = path.Dir(part) {
			candidate := part
			if anywhere {
				candidate = path.Base(part)
			}
			if glob == candidate || glob == "." || doublestar.MatchUnvalidated(glob, candidate) {
				return true
			}
		}
	}
	return false
}

// Signs are the characters that make a pattern more than a path.
const Signs = `[]*?{}\`

var signs = text.Pattern(`[][*?{}\\]`)

// Exactly returns the glob that matches one file or folder and no other.
func Exactly(name string) string { return "/" + signs().ReplaceAllString(name, `\$0`) }
