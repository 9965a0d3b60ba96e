package guard

import (
	"slices"
	"strings"
)

// The ways of passing a secret to a function or a program have no end, so no table of them is kept.
// Here the value speaks for itself: it is hidden if it has the shape of a password or a key,
// and comes after a cue, which is a word that shows that its statement deals in credentials.

// cue is how much a word says of the values after it.
type cue uint8

const (
	noCue    cue = iota
	keyCue       // cipher, session, client: a random key may follow
	userCue      // user, connect, key: so may something like Marigold7!
	loginCue     // login, password, credentials: so may anything that is no plain word
)

// cueWords returns the cues, which are whole words of a name.
func cueWords() map[string]cue {
	cues := map[string]cue{}
	for strength, words := range map[cue]string{
		keyCue:  "token cipher crypt crypto encrypt decrypt aes fernet sign signer session cookie client api bot sdk",
		userCue: "key user users admin root account connect connection cert certificate keystore store ssh ftp smtp imap ldap",
		loginCue: `password passwd passphrase pass pwd secret auth authenticate authentication login logon signin superuser credential credentials creds
			jwt hmac pdo mysqli sequelize dbi wifi`,
	} {
		for word := range strings.FieldsSeq(words) {
			cues[word] = strength
		}
	}
	return cues
}

// findAfterCue looks through the rest of the statement whose cue is at an offset.
func (f *File) findAfterCue(at int) int {
	word := f.nameAround(at, isCalleeByte)
	strength := cueOf(f.slice(word))
	if strength == noCue || f.format == translation || f.format == lockFile || f.isInNoise(at) {
		return word.end
	}
	end := f.statementEnd(word.end)
	for at := word.end; at < end; at++ {
		if v, found := f.valueStarting(at); found && f.isGivenAway(v, word, strength) {
			f.considerUnnamed(v, word)
			at = v.end
		}
	}
	return word.end
}

func isCalleeByte(b byte) bool { return isWordByte(b) || b == '.' }

// isInNoise reports whether the cue at an offset is only some letters of a random value.
func (f *File) isInNoise(at int) bool {
	run := f.slice(f.nameAround(at, func(b byte) bool { return isBase64Byte[b] }))
	return 4*changesOfKind(run) > len(run) && isRandom(run)
}

func cueOf(name string) (strongest cue) {
	for _, word := range append(wordsOf(name), strings.Split(strings.ToLower(name), ".")...) {
		strongest = max(strongest, known().cues[word])
	}
	if strings.HasSuffix(name, "getConnection") { // JDBC's login
		return loginCue
	}
	return strongest
}

// statementEnd returns the end of a line, or of the list of arguments that it leaves open.
func (f *File) statementEnd(at int) int {
	const maxBytes, maxLines = 240, 5
	limit := min(at+maxBytes, len(f.text))
	lines, depth := 0, 0
	for ; at < limit; at++ {
		switch f.text[at] {
		case '(':
			depth++
		case ')':
			depth--
		case '\n':
			lines++
			before := strings.TrimRight(f.lineBefore(at), "\r")
			goesOn := depth > 0 && hasSuffix(before, "(", ",") || strings.HasSuffix(before, ` \`)
			if !goesOn || lines > maxLines {
				return at
			}
		}
	}
	return limit
}

// valueStarting returns the string that opens at an offset or, outside code, the word that starts there.
func (f *File) valueStarting(at int) (value, bool) {
	switch {
	case f.text[at] == '"' || f.text[at] == '\'':
		quoted, _ := f.quotedAt(at)
		return quoted, quoted.isQuoted
	case f.format != code && isWordByte(f.text[at]) && strings.IndexByte(" \t=>:", f.text[at-1]) >= 0:
		word := f.wordAt(at)
		if length := strings.IndexByte(f.slice(word.region), ':'); length > 0 { // user:literal:group
			word.end = at + length
		}
		return word, true
	}
	return value{}, false
}

// isGivenAway reports whether a value has a shape that makes it a secret after a cue.
func (f *File) isGivenAway(v value, cueWord region, strength cue) bool {
	written := f.slice(v.region)
	if !looksChosen(written) || isUUID(written) || isRule(written) || isPasswordHash(written) || !v.isQuoted && isExpression(written) {
		return false
	}
	between := f.text[cueWord.end:v.start]
	isArgument := v.isQuoted && isLaterArgument(between)
	if strength == loginCue && isArgument { // login("robot", "literal")
		isWords := consistsOf(written, letters+"-") && isPassphrase(strings.ReplaceAll(written, "-", " "), 3)
		isNoise := isRandom(written) && !strings.ContainsAny(written, "/:")
		return isWords || isNoise || looksLikeKey(written) || looksLikePassword(written) || endsInOwnNumber(written)
	}
	owner := ownerOf(f.text[cueWord.start:v.start])
	switch {
	case f.isTest, owner != "" && !mayOwnSecret(owner), slices.ContainsFunc(wordsOf(f.lineBefore(v.start)), isIdentityWord):
		return false
	case looksLikeKey(written): // a log is full of ids, which look the same
		return f.format != mixed || v.isQuoted || strength == loginCue
	case strength < userCue, cueOf(owner) == userCue, strings.HasSuffix(written[:len(written)-1], "$"): // compilers write Parser$1
		return false
	}
	isPassed := isArgument || strength == loginCue && v.isQuoted || (f.format == script || f.isFlat) && owner == ""
	return looksLikePassword(written) || isPassed && endsInOwnNumber(written)
}

// considerUnnamed hides a value that its shape gave away.
func (f *File) considerUnnamed(v value, cueWord region) {
	c := candidate{value: v, mark: cueWord.end - 1, meaning: isPassword}
	if looksLikeKey(f.slice(v.region)) {
		c.rule = secretRule
	}
	f.consider(c)
}

// isLaterArgument reports whether the text between a function's name and a string leaves that as its second argument, or a later one.
func isLaterArgument(between string) bool {
	isCall := hasPrefix(between, "(", "=(", " = (", "->", ") ", ` "`, " '", ` = "`, " = '", ",")
	return isCall && strings.HasSuffix(strings.TrimRight(between, "\"'b \t\r\n"), ",")
}

// ownerOf returns the name that the text before a value gives to it, as in {password: p, id: "literal"}, if it gives any.
func ownerOf(before string) string {
	before = strings.TrimRight(before, "\"' ")
	name := strings.TrimRight(before, ":=> ")
	if !strings.ContainsAny(before[len(name):], ":=") || isLogin(before) {
		return ""
	}
	name = strings.TrimRight(name, `"')]`)
	return name[len(strings.TrimRight(name, letters+digits+"_-")):]
}

// isLogin reports whether a text ends in the user's part of USERS=user:literal.
func isLogin(before string) bool {
	user, found := strings.CutSuffix(before, ":")
	return found && hasSuffix(strings.ToLower(strings.TrimRight(user, letters+digits+"_")), "users=", "users: ")
}

// mayOwnSecret reports whether a name leaves open that its value is a secret: `default` and `login` do, and `host` does not.
func mayOwnSecret(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return last == "default" || last == "value" || last == "fallback" || known().cues[last] >= userCue && last != "key" || meaningOf(name) >= isSecret
}

func isIdentityWord(word string) bool { return known().identities[word] }
