package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

var (
	// These read a message or a setting, whatever their argument looks like.
	keyReader    = text.Pattern(`^(t|T|_|__|tr|te|tc|trans\w*|translate|u?n?gettext\w*|plural|formatMessage|getMessage|NSLocalizedString|config|Value)$|Localized`)
	settingsName = text.Pattern(`(?i)viper|conf(ig|iguration)?$|cfg$|settings$|properties$|props$|environment$|i18n|locale|printer$|localizer`)
	dottedKey    = text.Pattern(`^[A-Za-z][\w-]*([.:][\w-]+)+$`)
	androidKey   = text.Pattern(`(?:\bR\.(?:string|plurals)\.|@string/)(\w+)`)
)

// A longer string is never taken for a key, even as an argument of gettext.
const maxKeyBytes = 200

// keyAt reads a string as a key: one that is given to a reader of keys, or that has the look of one.
func (s *source) keyAt(lit literal) (key string, isRead bool) {
	key = lit.value
	if strings.HasPrefix(key, "${") && s.language != "shell" && s.Text[lit.start] == '"' { // Spring's "${key:default}"
		key, _, _ = strings.Cut(strings.Trim(key, "${}"), ":")
	}
	if key == "" || len(key) > maxKeyBytes || strings.Contains(key, "${") {
		return "", false
	}
	c := s.callOf(lit)
	isIndexed := settingsName().MatchString(lastWord(strings.TrimSuffix(s.Text[:lit.start], "["))) && s.Text[lit.start-1] == '['
	isGetter := settingsName().MatchString(c.receiver) && hasAnyPrefix(strings.ToLower(c.name), "get", "print", "isset", "has", "fetch", "plural")
	isRead = isIndexed || c.isFirst && (c.label == "" || c.label == "id") && (keyReader().MatchString(c.name) || isGetter)
	isTemplate := c.name == "view" || c.name == "include" || c.name == "extends" // named like a key, in Laravel
	if !isRead && (isTemplate || !strings.ContainsAny(key, ".:") || !dottedKey().MatchString(key)) {
		return "", false
	}
	return key, isRead
}

// keyFiles returns the files of settings or messages that have a key's last part.
func (l *Linker) keyFiles(key string) []index.ID {
	last := key[strings.LastIndexAny(strings.TrimRight(key, ".:"), ".:")+1:]
	for _, written := range []string{last, key} {
		if parts := xref.SpellingOf(written); slices.ContainsFunc(parts, func(part string) bool { return len(terms.Of(part)) > 0 }) {
			return l.withAll(strings.Join(parts, " "), holdsKeys)
		}
	}
	return nil
}

func (l *Linker) keyTargets(key string, files []index.ID) (targets []Target) {
	for _, s := range l.read(files) {
		for _, line := range l.linesOfKey(s.id, key) {
			targets = append(targets, linesTarget(Key, key, s.id, s.block(line)))
		}
	}
	return targets
}

// A key that more files than this set is in every translation or every deployment, so a few of them are enough.
const maxKeyTargets = 3

func (l *Linker) keyLinks(s *source, lines text.Range) (links []Link) {
	if !s.isCode() {
		return nil
	}
	add := func(key string, line int, isRead bool) {
		targets := l.cached(Key, key, func() []Target {
			files := l.keyFiles(key)
			english := prefer(files, func(id index.ID) bool { return isEnglish(l.Files[id].Path) })
			if targets := l.keyTargets(key, english); targets != nil || len(english) == len(files) {
				return targets
			}
			return l.keyTargets(key, slices.DeleteFunc(files, func(id index.ID) bool { return isTranslation(l.Files[id].Path) }))
		})
		targets = slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return t.File == s.id || !l.fitsKey(t, key) })
		targets = best(targets, func(t Target) int { return l.nearness(t.File, s.id) })
		links = append(links, Link{key, line, Key, kindOf(isRead), targets[:min(len(targets), maxKeyTargets)]})
	}
	for _, lit := range s.literals(lines) {
		if key, isRead := s.keyAt(lit); key != "" {
			add(key, lit.line, isRead)
		}
	}
	if code := s.Slice(lines); strings.Contains(code, "R.") {
		for _, match := range androidKey().FindAllStringSubmatchIndex(code, -1) {
			add(code[match[2]:match[3]], s.lineAt(s.Offset(lines.Start)+match[0]), true)
		}
	}
	return links
}

// fitsKey leaves out the files that are for tools: code does not read "name" or "version" from them.
func (l *Linker) fitsKey(t Target, key string) bool {
	name := l.Files[t.File].Path
	isForTools := strings.HasPrefix(name, ".") || containsAny(path.Base(name), "package", "compose", "tsconfig", "openapi", "swagger", "manifest")
	return !isForTools && key != path.Base(name)
}

func isTranslation(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool {
		return messageFolders[folder] || folder == "localization" || strings.HasPrefix(folder, "values-")
	})
}

func kindOf(isCertain bool) xref.Kind {
	if isCertain {
		return xref.Certain
	}
	return xref.Possible
}

// searchKey lists where a key is set, and the code that reads it.
func (l *Linker) searchKey(key string, found *Listing) {
	targets := l.keyTargets(key, l.keyFiles(key))
	targets = slices.DeleteFunc(targets, func(t Target) bool { return !l.fitsKey(t, key) })
	if targets == nil {
		return
	}
	found.Definitions = append(found.Definitions, targets...)
	for _, s := range l.read(l.withAll(key, anyFile)) {
		for o := range s.occurrences(key) {
			isLonger := strings.HasPrefix(o.after, "-") || strings.HasPrefix(o.after, ".") && o.isInString()
			if !isLonger {
				found.add(s, o.line, s.kindOfKey(o, key))
			}
		}
	}
	l.searchScopedKey(key, found)
}

func (s *source) kindOfKey(o occurrence, key string) xref.Kind {
	if !s.isCode() || isComment(s.Line(o.line)) {
		return xref.Mention
	}
	for _, lit := range s.literals(text.Range{Start: o.line, End: o.line}) {
		if read, isRead := s.keyAt(lit); read == key {
			return kindOf(isRead)
		}
	}
	if o.isInString() && !o.isQuoted() {
		return xref.Mention
	}
	return kindOf(hasAnySuffix(o.before, "R.string.", "R.plurals."))
}

// searchScopedKey finds the code that has a key in two parts: `useTranslations("cart")` and then `t("empty")`,
// or the start of the key and a value for its end.
func (l *Linker) searchScopedKey(key string, found *Listing) {
	at := strings.LastIndexByte(key, '.')
	if at <= 0 {
		return
	}
	scope, last := key[:at], key[at+1:]
	for _, s := range l.read(l.withAll(scope, anyFile)) {
		if !s.isCode() {
			continue
		}
		isScoped := false
		for o := range s.occurrences(scope) {
			isScoped = isScoped || o.isQuoted() && containsAny(o.before, "Translation", "GetSection", "keyPrefix", "prefix")
			if o.before != "" && isQuote(o.before[len(o.before)-1]) && hasAnyPrefix(o.after, ".${", ".#{", ".{", ".%s", `." +`, ".' +") {
				found.add(s, o.line, xref.Possible)
			}
		}
		for o := range s.occurrences(last) {
			if isScoped && o.isQuoted() {
				found.add(s, o.line, xref.Possible)
			}
		}
	}
}
