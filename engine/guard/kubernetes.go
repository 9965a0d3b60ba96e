package guard

import (
	"math"
	"strings"
)

// findKubernetesSecrets finds every value under the data and the stringData of a Secret, whatever its name.
func (f *File) findKubernetesSecrets() {
	for from := 0; ; {
		length := strings.Index(f.text[from:], "kind")
		if length < 0 {
			return
		}
		at := from + length
		from = at + len("kind")
		if !hasPrefix(f.text[from:], ":", `":`) {
			continue
		}
		start := f.skip(from, "\"': \t")
		kind := f.text[start:f.skip(start, letters)]
		if kind == "Secret" || kind == "secret" && strings.Contains(f.text, "data:") {
			f.findSecretData(at)
		}
	}
}

// findSecretData finds the data among the siblings of the field "kind" at an offset.
func (f *File) findSecretData(kind int) {
	if strings.Contains(f.lineBefore(kind), "{") || strings.HasSuffix(f.text[:kind], `,"`) {
		const near = 8 << 10
		window := region{max(kind-near, 0), min(kind+near, len(f.text))}
		line := region{window.start + lineStart(f.slice(window), kind-window.start), lineEnd(f.text[:window.end], kind)}
		for _, field := range []string{`"data":`, `"stringData":`} {
			if length := strings.Index(f.slice(line), field); length >= 0 {
				f.addInlineEntries(line.start + length + len(field))
			}
		}
		return
	}
	if strings.HasSuffix(f.text[:kind], `"`) {
		kind--
	}
	for _, field := range f.siblings(kind) {
		key, rest, _ := strings.Cut(f.slice(field), ":")
		key = strings.Trim(key, `"`)
		if key != "data" && key != "stringData" {
			continue
		}
		f.addInlineEntries(field.end - len(rest))
		f.addEntries(f.block(field.start, math.MaxInt), key == "stringData")
	}
}

// siblings returns the lines that have the other fields of the mapping with a field at an offset.
func (f *File) siblings(at int) (fields []region) {
	own := f.indentationAt(at)
	// visit reports whether the mapping goes on past a line.
	visit := func(line int, isAbove bool) bool {
		contents, depth := f.contentOf(line, own)
		written := f.slice(contents)
		switch {
		case written == "" || written[0] == '#':
			return true
		case isAbove && depth == own.depth-2 && strings.HasPrefix(written, "- "):
			fields = append(fields, region{contents.start + 2, contents.end})
		case depth == own.depth:
			fields = append(fields, contents)
		}
		return depth >= own.depth && !hasPrefix(written, "---", "kind:", "```")
	}
	line := lineStart(f.text, at)
	for goesOn := !strings.HasSuffix(f.text[:at], "- "); goesOn && line > 0; {
		line = lineStart(f.text, line-1)
		goesOn = visit(line, true)
	}
	line = lineEnd(f.text, at) + 1
	for line < len(f.text) && visit(line, false) {
		line = lineEnd(f.text, line) + 1
	}
	return fields
}

// addEntries hides the values of a mapping that has an entry on each line. If they are not in base64, those that say where to connect stay.
func (f *File) addEntries(lines []region, isReadable bool) {
	for _, line := range lines {
		isInBlock := f.indentationAt(line.start).depth > f.indentationAt(lines[0].start).depth
		key, _, hasKey := strings.Cut(f.slice(line), ": ")
		switch {
		case isInBlock:
			f.addEntry(line)
		case isReadable && hasSuffix(strings.ToLower(strings.Trim(key, `"`)), "type", "provider", "host", "port", "database", "name", "user", "region"):
		case hasKey && !hasPrefix(key, "#", "{{"):
			start := f.skip(line.start+len(key)+1, " ")
			entry, isQuoted := f.quotedAt(start)
			if !isQuoted {
				entry = f.restOfLine(start)
			}
			f.addEntry(entry.region)
		}
	}
}

// addInlineEntries hides the values of {"name": "value", ...} on one line.
func (f *File) addInlineEntries(at int) {
	at = f.skip(at, " ")
	for hasPrefix(f.text[at:], "{", ",") {
		length := strings.IndexAny(f.text[at:], ":}\n")
		if length < 0 || f.text[at+length] != ':' {
			return
		}
		entry := f.valueAt(f.skip(at+length+1, " "))
		f.addEntry(entry.region)
		at = f.skip(max(entry.end, at+length), `"' `)
	}
}

func (f *File) addEntry(r region) {
	if entry := f.slice(r); entry != "" && !isBlockMark(entry) && !isPlaceholder(entry) && (!isReference(entry) || strings.Contains(entry, "://")) && !f.isCode(r) {
		f.add(r, kubernetesRule)
	}
}
