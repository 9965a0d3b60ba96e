package guard

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// certainty is how sure it is, from where a value stands, that it is a literal given to its name.
type certainty uint8

const (
	unsure certainty = iota // in code or in a sentence: hidden only if it looks like a password
	likely                  // in a log or a document: hidden unless it looks like an identifier or a label
	sure                    // in settings: hidden whatever it looks like
)

// candidate is a value that something marks as a secret.
type candidate struct {
	value
	mark      int // the offset of the operator or the word that marks it
	meaning   meaning
	certainty certainty // if it stood in settings
	isSetting bool      // it is written as only settings are, such as NAME=value or ;Password=value
	rule      string    // if the meaning does not give it
}

// consider hides a candidate if it is a secret where it stands.
func (f *File) consider(c candidate) {
	if c.end <= c.start || c.meaning == notSecret {
		return
	}
	if fallback, found := f.shellDefault(c.region); found {
		c.region, c.isQuoted = fallback, true
	}
	if strings.HasPrefix(f.slice(c.region), "{noop}") { // Spring's mark for a password that is not hashed
		c.start += len("{noop}")
	}
	if f.format == translation || f.format == lockFile && c.rule == "" {
		c.meaning = anyKey
	}
	c.certainty = min(c.certainty, f.bestCertainty(c))
	if !f.isSecret(c) || !f.isLiteral(c) {
		return
	}
	rule := cmp.Or(c.rule, secretRule)
	if c.rule == "" && c.meaning == isPassword {
		rule = passwordRule
	}
	if !c.isQuoted && c.end-c.start > maxWordBytes/2 {
		c.end = f.wordEnd(c.end, len(f.text))
	}
	f.add(c.region, rule)
	// A long secret may go on in further strings.
	for piece := c.value; piece.isQuoted && isRandom(f.slice(piece.region)); {
		piece, _ = f.quotedAt(f.skip(min(piece.end+1, len(f.text)), " \t\r\n\\+."))
		if written := f.slice(piece.region); isRandom(written) && consistsOf(written, letters+digits+"+/=_-") && !f.isCode(piece.region) {
			f.add(piece.region, rule)
		}
	}
}

// bestCertainty is the most that the file's format allows.
func (f *File) bestCertainty(c candidate) certainty {
	switch {
	case f.format == settings || f.format == script:
		return sure
	case f.format == mixed && c.isSetting, f.isConfig && c.isQuoted:
		return sure
	case f.format != code, c.isSetting && !f.isTest:
		return likely
	}
	return unsure
}

// isLiteral reports whether a value in code is a string of its own, or lies in the same string or comment as its mark.
// In "password=" + name + "&", what stands between the inner quotes is neither.
func (f *File) isLiteral(c candidate) bool {
	if f.format != code || c.rule == urlRule {
		return true
	}
	literal, isInside := f.literalAt(c.start)
	if !isInside || c.end > literal.end {
		return false
	}
	return literal.start <= c.mark || c.isQuoted
}

func (f *File) isSecret(c candidate) bool {
	value := f.slice(c.region)
	isExpressible := !c.isQuoted && (c.certainty < sure || strings.HasSuffix(value, ")"))
	if len(value) < 3 || isExpressible && isExpression(value) || standsIn(value) {
		return false
	}
	hasSpaces := strings.ContainsAny(value, " \t")
	switch {
	case c.meaning == anyKey, c.meaning == maybeSecret && (f.format == code && !f.isConfig || c.certainty == unsure):
		return len(value) >= 16 && isRandom(value) && (!hasSpaces || f.isConfig) && !isPattern(value) && !f.isTest && !hasShortParts(value)
	case c.meaning == maybeSecret:
		isPhrase := c.isSetting && !strings.ContainsAny(value, digits+"_./")
		return len(value) >= 8 && looksChosen(value) && (isPhrase || strings.ContainsAny(value, digits+symbols+capitals) && !hasShortParts(value))
	case c.certainty == unsure:
		return f.isSecretInCode(value, c.meaning)
	case isRule(value), isTranslated(value), consistsOf(value, digits) && len(value) < minDigits(c.meaning):
		return false
	case hasSpaces:
		return isPassphrase(value, 2) || isRandom(value) || c.isQuoted && isStrong(value) && strings.ContainsAny(value, digits) && !isSentence(value)
	case c.certainty == likely:
		return looksChosen(value) || !isLabel(value) && (c.isQuoted || !isIdentifier(value)) && value[0] != '-'
	}
	return !hasPrefix(value, "--") && !isCaption(value)
}

func (f *File) isSecretInCode(value string, m meaning) bool {
	switch {
	case !looksChosen(value):
		return f.format != code && len(value) >= 20 && isRandom(value)
	case isRandom(value):
		return true
	case f.isTest:
		isMadeUp := func(word string) bool { return strings.HasPrefix(word, "test") || isStockWord(word) || isLabel(word) }
		return m == isPassword && len(value) >= 8 && !isStock(value) && strings.ContainsAny(value, digits+symbols) && (isStrong(value) || !slices.ContainsFunc(wordsOf(value), isMadeUp))
	case m == isPassword:
		return true
	}
	return (len(value) >= 8 || strings.ContainsAny(value, "!@#$&*?")) && !isStock(value) && !strings.Contains(value, "/") && !hasPrefix(value, "00") && (strings.ContainsAny(value, digits) || isStrong(value) || len(value) >= 20)
}

// minDigits tells a numeric password from a count.
func minDigits(m meaning) int {
	if m == isPassword {
		return 4
	}
	return 6
}

// hasShortParts reports whether a value is short pieces between separators, as the key v1-linux-x64-go1.22 is.
func hasShortParts(value string) bool {
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("-_./:,=", r) })
	for _, part := range parts {
		if isRandom(part) || isStrong(part) || len(part) >= 12 && strings.ContainsAny(part, digits) {
			return false
		}
	}
	return len(parts) > 1 && !strings.ContainsAny(value, symbols) && (len(parts) > 2 || !strings.ContainsAny(value, ":/"))
}

// isIdentifier reports whether a value is words joined as in code: newValue or raw_value.
func isIdentifier(value string) bool {
	return consistsOf(value, letters+"_") && len(wordsOf(value)) > 1 && !isUpper(value[0]) || !consistsOf(value, letters+digits+"-")
}

// isCaption reports whether a value is what a form shows beside a field, or a manual in its place.
func isCaption(value string) bool {
	switch strings.TrimSuffix(value, ":") {
	case "PASSWORD", "SECRET", "TOKEN", "KEY", "Password", "Passphrase", "Secret", "Token", "Passwort", "Kennwort", "Wachtwoord", "Senha":
		return true
	}
	return false
}

// isTranslated reports whether a value is text in another language than English.
func isTranslated(value string) bool {
	return !text.IsASCII(value) && !strings.ContainsAny(value, digits+"@#$%^&*+~") || strings.EqualFold(value, "mot de passe")
}

func isSentence(value string) bool {
	for _, word := range strings.Fields(strings.ToLower(value)) {
		if known().smallWords[word] || known().labels[word] || strings.ContainsAny(word, "/=") || word[0] == '-' {
			return true
		}
	}
	return false
}
