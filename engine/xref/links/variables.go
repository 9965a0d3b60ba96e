package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

var (
	// What stands before the name of an environment variable where it is read: process.env.X, os.Getenv("X"), ENV["X"], env:"X".
	variableRead = text.Pattern(`(?i)(env\w*!?((\.|::)(get|fetch|var|var_os|str|bool|int|list))?\s*[(\[]\s*["']|env(ironment)?\??\.|env(config)?:")$`)
	envPrefix    = text.Pattern(`(?i)(?:env_?prefix|envconfig\.Process)\s*[(=:]\s*["'](\w+?)_?["']`)
)

func isVariableName(word string) bool {
	return len(word) > 2 && 'A' <= word[0] && word[0] <= 'Z' && word == strings.ToUpper(word) && firstWord(word) == word
}

func isVariableRead(before string) bool {
	const window = 40
	return variableRead().MatchString(before[max(len(before)-window, 0):])
}

// setsVariable reports whether a line of a deployment's or a shell's settings gives a variable its value.
func (s *source) setsVariable(o occurrence) bool {
	if s.isCode() && s.language != "shell" && !setsEnvironment(s.path) || s.kind == kind.Docs {
		return false
	}
	before, after := strings.Trim(o.before, " \t-\"'"), strings.TrimLeft(o.after, "\"' ")
	if strings.HasPrefix(path.Base(s.path), ".env") {
		before = strings.TrimLeft(before, "# ") // a sample leaves its settings commented out
	}
	switch before {
	case "", "export":
		return hasAnyPrefix(after, "=", ":", "?=")
	case "ENV", "ARG", "name:", "key:", "Environment=":
		return true
	}
	return false
}

func setsEnvironment(name string) bool {
	name = strings.ToLower(path.Base(name))
	return containsAny(name, ".env", "env.", "dockerfile", "makefile", "procfile", ".service") && !hasAnySuffix(name, ".ts", ".js", ".py", ".go", ".rb")
}

func maySetVariables(file *index.File) bool {
	isData := lang.Named(file.Language).Category != lang.Code || file.Language == "shell" || setsEnvironment(file.Path)
	return isData && file.Kind != kind.Docs && file.Kind != kind.Vendored && file.Kind != kind.Generated
}

func (l *Linker) variableTargets(name string) []Target {
	return l.cached(Variable, name, func() (targets []Target) {
		for _, s := range l.read(l.withAll(name, maySetVariables)) {
			for o := range s.occurrences(name) {
				if s.setsVariable(o) {
					targets = append(targets, lineTarget(Variable, name, s.id, o.line))
				}
			}
		}
		return distinct(targets)
	})
}

func (l *Linker) variableLinks(s *source, lines text.Range) (links []Link) {
	code := s.Slice(lines)
	if !containsAny(code, "env", "Env", "ENV") {
		return nil
	}
	for at, word := range wordsOf(code) {
		if isVariableName(word) && isVariableRead(code[:at]) {
			targets := prefer(l.variableTargets(word), func(t Target) bool { return t.File == s.id })
			targets = prefer(targets, func(t Target) bool { return isProductCode(&l.Files[t.File]) && l.Files[t.File].Kind != kind.CI })
			links = append(links, Link{word, s.lineAt(s.Offset(lines.Start) + at), Variable, xref.Certain, targets[:min(len(targets), maxKeyTargets)]})
		}
	}
	return links
}

// searchVariable lists where an environment variable is set and read.
func (l *Linker) searchVariable(name string, found *Listing) {
	targets, isRead := l.variableTargets(name), false
	found.Definitions = append(found.Definitions, targets...)
	for _, s := range l.read(l.withAll(name, anyFile)) {
		for o := range s.occurrences(name) {
			switch {
			case s.kind == kind.Docs || isComment(s.Line(o.line)):
			case isVariableRead(o.before):
				isRead = isRead || s.isCode()
				found.add(s, o.line, xref.Certain)
			case hasAnySuffix(o.before, "$", "${") && (!s.isCode() || s.language == "shell" || setsEnvironment(s.path)):
				found.add(s, o.line, xref.Certain)
			case o.isQuoted() && s.isCode():
				found.add(s, o.line, xref.Possible)
			}
		}
	}
	if !isRead {
		l.searchDerivedKey(name, found)
	}
}

// searchDerivedKey finds the settings key that a library fills from a variable: "log-level" from APP_LOG_LEVEL.
func (l *Linker) searchDerivedKey(name string, found *Listing) {
	isKey := func(s *source, lit literal, wanted string) bool {
		key, _ := s.keyAt(lit)
		return key != "" && folded(strings.ReplaceAll(key, ".", "")) == folded(wanted)
	}
	prefix, rest, _ := strings.Cut(name, "_")
	for _, s := range l.read(l.withAll(strings.Join(xref.SpellingOf(rest), " ")+" env "+prefix, isProductCode)) {
		match := envPrefix().FindStringSubmatch(s.Text)
		if match == nil || !strings.EqualFold(match[1], prefix) {
			continue
		}
		for _, lit := range s.literals(s.All()) {
			if folded(lit.value) == folded(rest) || isKey(s, lit, rest) {
				found.add(s, lit.line, xref.Possible)
			}
		}
	}
	if rest == "" {
		return
	}
	files := slices.DeleteFunc(l.MayHave(xref.SpellingOf(name)), func(id index.ID) bool { return !isProductCode(&l.Files[id]) })
	for _, s := range l.read(files) {
		for _, line := range xref.SpellingOf(name).LinesIn(s.Text) {
			if s.isCode() && slices.ContainsFunc(s.literals(text.Range{Start: line, End: line}), func(lit literal) bool { return isKey(s, lit, name) }) {
				found.add(s, line, xref.Possible)
			}
		}
	}
}
