package listing

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/git"
	"ctxpan/index/text"
)

// rules are the lines of ignore files, for where git cannot be asked. The last match decides.
type rules []rule

type rule struct {
	dir         string // with a closing slash, or empty at the root
	glob        string
	negated     bool
	foldersOnly bool
}

func parseRules(dir string, data []byte) rules {
	content, _, _ := text.Decode(data)
	var parsed rules
	for line := range strings.Lines(content) {
		line = strings.TrimRight(line, " \n")
		if line == "" || line[0] == '#' {
			continue
		}
		if strings.HasSuffix(line, `\`) {
			line += " "
		}
		r := rule{dir: strings.TrimPrefix(dir+"/", "./")}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.foldersOnly = strings.CutSuffix(line, "/")
		r.glob = git.Glob(line)
		parsed = append(parsed, r)
	}
	return parsed
}

func (rs rules) ignore(name string, isFolder bool) bool {
	for _, r := range slices.Backward(rs) {
		below, applies := strings.CutPrefix(name, r.dir)
		if !applies || r.foldersOnly && !isFolder {
			continue
		}
		if matched, _ := doublestar.Match(r.glob, below); matched {
			return !r.negated
		}
	}
	return false
}

// ignoreTree reports whether a file, or any folder above it, is ignored.
func (rs rules) ignoreTree(name string) bool {
	if len(rs) == 0 {
		return false
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if rs.ignore(dir, true) {
			return true
		}
	}
	return rs.ignore(name, false)
}
