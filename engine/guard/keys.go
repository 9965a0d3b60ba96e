package guard

import (
	"strings"

	"ctxpan/index/text"
)

var keyMaterial = text.Pattern(`[A-Za-z0-9+/]{16,}=*|^[ \t"']*[A-Za-z0-9+/]+=+`)

var keyHeader = text.Pattern(`\b(?:Version|Comment|Charset|Hash|MessageID|Proc-Type|DEK-Info): `)

func isArmour(line string) bool {
	return strings.HasPrefix(line, "-----") && strings.Count(line, "-----") == 2
}

// keyBlocks finds private keys in the whole text, since a region may start in the middle of one.
func keyBlocks(lines text.Lines, within text.Range) []Secret {
	if !strings.Contains(lines.Text, "PRIVATE KEY") {
		return nil
	}
	secrets := keyTails(lines, within)
	const maxLinesWithoutKey = 4 // after which this was only talk of a key
	patience := 0
	for number := 1; number <= within.End; number++ {
		line := lines.Line(number)
		if begin := strings.Index(line, "-----BEGIN"); begin >= 0 && strings.Contains(line, "PRIVATE KEY") {
			patience, line = maxLinesWithoutKey, line[begin:]
		}
		if patience == 0 {
			continue
		}
		line, _, ends := strings.Cut(line, "-----END")
		parts := keyMaterial().FindAllString(strings.ReplaceAll(line, `\n`, " "), -1)
		for _, part := range parts {
			if within.Has(number) {
				secrets = append(secrets, Secret{number, "private-key", strings.TrimLeft(part, " \t\"'")})
			}
		}
		if ends {
			patience = 0
		} else if parts == nil && !keyHeader().MatchString(line) {
			patience--
		}
	}
	return secrets
}

var (
	keyLine     = text.Pattern(`[A-Za-z0-9+/]{60,}=*`)
	keyChecksum = text.Pattern(`(?:^|\W)=[A-Za-z0-9+/]{4}$`) // PGP's
)

// keyTails finds keys by their closing line alone, for a text that is itself an excerpt, such as the output of tail.
func keyTails(lines text.Lines, within text.Range) (secrets []Secret) {
	for end := within.Start + 1; end <= lines.Count(); end++ {
		if line := lines.Line(end); !strings.Contains(line, "-----END") || !strings.Contains(line, "PRIVATE KEY") {
			continue
		}
		first := end - 1 // only the last line of a key may be short
		if first > 1 && keyChecksum().MatchString(lines.Line(first)) {
			first--
		}
		for first > 1 && keyLine().MatchString(lines.Line(first-1)) {
			first--
		}
		if !keyLine().MatchString(lines.Line(first)) {
			continue
		}
		for number := max(first, within.Start); number < end && number <= within.End; number++ {
			for _, part := range keyMaterial().FindAllString(lines.Line(number), -1) {
				secrets = append(secrets, Secret{number, "private-key", strings.TrimLeft(part, " \t\"'")})
			}
		}
	}
	return secrets
}
