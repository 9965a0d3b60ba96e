package task

import (
	"bytes"
	"iter"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxpan/index/multimatch"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

var (
	urlEscapes   = text.Pattern(`(?:%[[:xdigit:]]{2})+`)
	gitEscapes   = text.Pattern(`(?:\\[23][0-7]{2}){2,}`) // how git prints a path that is not ASCII
	shellEscapes = text.Pattern(`\\([][ (){}+&$'!#,;=])`)
	backslashes  = strings.NewReplacer(`\\`, "/", `\`, "/")
)

// PathKey is the form in which paths are compared with mentions: without accents or the escapes of a URL.
func PathKey(name string) string {
	if strings.Contains(name, "%") {
		name = urlEscapes().ReplaceAllStringFunc(name, func(escaped string) string {
			if plain, _ := url.PathUnescape(escaped); utf8.ValidString(plain) {
				return plain
			}
			return escaped
		})
	}
	return text.Fold(name)
}

// withSlashes undoes the escapes of git and of shells in a line, and takes its other backslashes for Windows' separators.
func withSlashes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	line = gitEscapes().ReplaceAllStringFunc(line, func(escaped string) string {
		if plain, _ := strconv.Unquote(`"` + escaped + `"`); utf8.ValidString(plain) {
			return plain
		}
		return escaped
	})
	// A Windows folder may start with an opening bracket, but hardly with one of these.
	if strings.Contains(line, `\ `) || strings.Contains(line, `\]`) || strings.Contains(line, `\)`) {
		line = shellEscapes().ReplaceAllString(line, "$1")
	}
	return backslashes.Replace(line)
}

// RecognisePaths finds the mentions again, now that the project's paths are known.
// Only they can tell where a path with spaces, brackets or other signs starts and ends.
func (t *Task) RecognisePaths(unusual *UnusualPaths) {
	if strings.ContainsAny(t.written, `./\`) && unusual.finder.AnyIn(PathKey(withSlashes(t.written))) {
		t.Mentions = findMentions(t.written, unusual)
	}
}

// UnusualAmong picks the unusual ones from a project's paths.
func UnusualAmong(paths iter.Seq[string]) *UnusualPaths {
	unusual := &UnusualPaths{byName: map[string][]string{}}
	for name := range paths {
		if !isUsual(name) {
			unusual.add(PathKey(name))
		}
	}
	unusual.finder = multimatch.New(unusual.names...)
	return unusual
}

// Spells reports whether the task holds name with just the accents that it has.
func (t *Task) Spells(name string) bool {
	return strings.Contains(withSlashes(t.written), text.Compose(name))
}

var isUsualByte = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-@./") {
		table[b] = true
	}
	return table
}()

func isUsual(name string) bool {
	for i := range len(name) {
		if !isUsualByte[name[i]] {
			return false
		}
	}
	return name[strings.LastIndexByte(name, '/')+1] != '.'
}

// UnusualPaths are those of a project's paths that pathLike would cut short or miss.
type UnusualPaths struct {
	names  []string            // their last parts
	byName map[string][]string // the paths that end in each
	finder *multimatch.Set     // of names
}

func (u *UnusualPaths) add(key string) {
	name := path.Base(key)
	if len(name) == 1 { // too short to look for alone
		name = key[max(len(key)-2, 0):]
	}
	if len(name) < 2 {
		return
	}
	if u.byName[name] == nil {
		u.names = append(u.names, name)
	}
	u.byName[name] = append(u.byName[name], key)
}

// mask hides the unusual bytes wherever line spells one of the paths, or the end of one. Offsets stay the same.
func (u *UnusualPaths) mask(line string) string {
	if u == nil {
		return line
	}
	masked := []byte(line)
	for at, id := range u.finder.All(line) {
		end := at + len(u.names[id])
		if end > len(line) || end < len(line) && continuesName(line[end:]) {
			continue
		}
		longest := 0
		for _, key := range u.byName[u.names[id]] {
			longest = max(longest, sharedEnding(line[:end], key))
		}
		maskPath(masked[end-longest : end])
	}
	return string(masked)
}

// maskPath overwrites a path with one of the same length that pathLike matches. A plain word is left a word.
func maskPath(name []byte) {
	isWord := !bytes.ContainsAny(name, "./ ")
	for i := range name {
		name[i] = '_'
	}
	if !isWord && len(name) > 2 {
		name[1] = '.'
	}
}

// sharedEnding returns the length of the longest run of key's last parts that written ends with.
func sharedEnding(written, key string) int {
	for key != "" {
		if before, found := strings.CutSuffix(written, key); found {
			if last, _ := utf8.DecodeLastRuneInString(before); !isInWord(last) {
				return len(key)
			}
		}
		_, key, _ = strings.Cut(key, "/")
	}
	return 0
}

// continuesName reports whether rest makes the name before it a longer one, as ".bak" does.
func continuesName(rest string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "."))
	return isInWord(next)
}

func isInWord(r rune) bool {
	return r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !terms.IsUnspaced(r)
}
