package links

import (
	"path"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// entries is the keys of a file of settings or messages, with their lines. A nested key is joined to those around it by dots.
type entries map[string][]int

var (
	nestedExtensions = text.Set(".json .jsonc .json5 .yaml .yml .arb .xcstrings")
	flatExtensions   = text.Set(".toml .ini .cfg .conf .properties .strings .ftl")
	namedExtensions  = text.Set(".po .pot .resx .xml .xlf")
	// In these folders, a file of code is a literal of keys.
	messageFolders = text.Set("lang langs locale locales i18n l10n translations messages")
	namedEntry     = text.Pattern(`^(?:msgid |<(?:data|string|plurals|string-array|add|trans-unit) (?:name|key|id)=)"(.+?)"(?:$|[ >/])`)
)

// holdsKeys reports whether a file may be one of settings or messages.
func holdsKeys(file *index.File) bool {
	extension := path.Ext(file.Path)
	if file.Kind == kind.Vendored || file.Kind == kind.Generated || file.Kind == kind.Test {
		return false
	}
	if nestedExtensions[extension] || flatExtensions[extension] || namedExtensions[extension] {
		return true
	}
	if extension != ".php" && extension != ".js" && extension != ".ts" {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		if messageFolders[folder] || folder == "config" && extension == ".php" {
			return true
		}
	}
	return false
}

// readEntries goes by indentation, which JSON, YAML and the literals of code have alike.
func (s *source) readEntries() entries {
	type parent struct {
		indent int
		path   string
	}
	found, extension := entries{}, path.Ext(s.path)
	isFlat := flatExtensions[extension]
	var parents []parent
	for number := 1; number <= s.Count(); number++ {
		line, indent := strings.TrimSpace(s.Line(number)), indentation(s.Line(number))
		if namedExtensions[extension] {
			if match := namedEntry().FindStringSubmatch(line); match != nil {
				found[match[1]] = append(found[match[1]], number)
			}
			continue
		}
		key := keyOf(line)
		if isFlat && strings.HasPrefix(line, "[") {
			key, indent = strings.Trim(line, "[] "), -1
		}
		if key == "" {
			continue
		}
		for len(parents) > 0 && parents[len(parents)-1].indent >= indent {
			parents = parents[:len(parents)-1]
		}
		if len(parents) > 0 {
			key = parents[len(parents)-1].path + "." + key
		}
		found[key] = append(found[key], number)
		parents = append(parents, parent{indent, key})
	}
	return found
}

// keyOf returns the key that a line starts with.
func keyOf(line string) string {
	line = strings.TrimPrefix(line, "- ")
	key, rest := "", ""
	if line != "" && isQuote(line[0]) {
		key, rest, _ = strings.Cut(line[1:], line[:1])
	} else if end := strings.IndexAny(line, ":= "); end > 0 && xref.IsWordByte(line[0]) {
		key, rest = line[:end], line[end:]
	}
	if !hasAnyPrefix(strings.TrimSpace(rest), ":", "=") {
		return ""
	}
	return key
}

func (l *Linker) entriesOf(file index.ID) entries {
	found, known := l.entries[file]
	if !known {
		found = l.source(file).readEntries()
		l.entries[file] = found
	}
	return found
}

// pluralForms are the endings by which i18next tells the forms of one message apart.
var pluralForms = []string{"", "_one", "_other", "_plural"}

// linesOfKey returns where a file sets a key. The key may start with the file's name, and the file with its language.
func (l *Linker) linesOfKey(file index.ID, key string) (lines []int) {
	name, found := l.Files[file].Path, l.entriesOf(file)
	stem := xref.Stem(name)
	locale := strings.TrimPrefix(path.Ext("."+stem), ".") // of "devise.en.yml"
	nested := strings.ReplaceAll(key, ":", ".")
	for _, written := range []string{key, nested, strings.TrimPrefix(nested, stem+"."), locale + "." + key, "translation." + key, "strings." + key} {
		for _, form := range pluralForms {
			lines = append(lines, found[written+form]...)
		}
		if lines != nil {
			break
		}
	}
	return lines
}

// isEnglish reports whether a path is that of English messages, which are usually the originals.
func isEnglish(name string) bool {
	return containsAny("/"+name, "/en.", "/en/", ".en.", "_en.", "/en-US", "/en_US", "/en.lproj", "/values/") || strings.HasSuffix(name, ".pot")
}
