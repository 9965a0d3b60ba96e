package guard

import (
	"strings"

	"ctxpan/index/text"
)

var (
	keyMaterial = text.Pattern(`[A-Za-z0-9+/]{16,}=*`)
	keyLine     = text.Pattern(`[A-Za-z0-9+/]{60,}=*`)
	keyEnding   = text.Pattern(`(?:^|[\s"'→])(=?[A-Za-z0-9+/]+=*)(?:\s|["',+;\\])*$`) // a key's last line may be short
	keyChecksum = text.Pattern(`(?:^|\W)=[A-Za-z0-9+/]{4}\r?$`)                       // PGP's
	keyHeader   = text.Pattern(`\b(?:Version|Comment|Charset|Hash|MessageID|Proc-Type|DEK-Info): `)
)

// findPrivateKeys searches the whole text, since an excerpt may start in the middle of a key.
func (f *File) findPrivateKeys() {
	if !strings.Contains(f.text, "PRIVATE KEY") {
		return
	}
	const maxLinesWithoutKey = 4 // after so many, the header was only mentioned, as in code that parses keys
	linesLeft, followsKey := 0, false
	for number := 1; number <= f.lines.Count(); number++ {
		line := region{f.lines.Offset(number), f.lines.Offset(number) + len(f.lines.Line(number))}
		written := f.slice(line)
		isArmour := strings.Contains(written, "PRIVATE KEY")
		if begin := strings.Index(written, "-----BEGIN"); isArmour && begin >= 0 {
			linesLeft = maxLinesWithoutKey
			line.start += begin
		}
		end := strings.LastIndex(f.slice(line), "-----END")
		if linesLeft == 0 {
			if isArmour && end >= 0 {
				f.findKeyAbove(number)
			}
			continue
		}
		if end >= 0 {
			line.end = line.start + end
		}
		followsKey = f.addKeyMaterial(line, followsKey)
		if end >= 0 {
			linesLeft, followsKey = 0, false
		} else if !followsKey && !keyHeader().MatchString(written) {
			linesLeft--
		}
	}
}

// addKeyMaterial hides the base64 in a line of a key, and reports whether there was any.
func (f *File) addKeyMaterial(line region, followsKey bool) (found bool) {
	const longerThanNames = 40
	written := strings.ReplaceAll(strings.ReplaceAll(f.slice(line), `\n`, "  "), `\r`, "  ")
	for _, at := range keyMaterial().FindAllStringIndex(written, -1) {
		part := region{line.start + at[0], line.start + at[1]}
		if isRandom(f.slice(part)) || (at[1]-at[0] >= longerThanNames || followsKey) && !f.isCode(part) {
			f.add(part, keyRule)
			found = true
		}
	}
	if !found && !followsKey {
		return false
	}
	if at := keyEnding().FindStringSubmatchIndex(written); at != nil {
		if part := (region{line.start + at[2], line.start + at[3]}); !f.isCode(part) {
			f.add(part, keyRule)
			found = found || strings.Contains(f.slice(part), "=")
		}
	}
	return found
}

// findKeyAbove finds a key by its closing line alone, for a text that is itself an excerpt, such as the output of tail.
func (f *File) findKeyAbove(end int) {
	first := end - 1
	if first > 1 && keyChecksum().MatchString(f.lines.Line(first)) {
		first--
	}
	for first > 1 && keyLine().MatchString(f.lines.Line(first-1)) {
		first--
	}
	if first < 1 || !keyLine().MatchString(f.lines.Line(first)) {
		return
	}
	for number := first; number < end; number++ {
		start := f.lines.Offset(number)
		f.addKeyMaterial(region{start, start + len(f.lines.Line(number))}, true)
	}
}
