package guard

import (
	"slices"
	"strings"
)

// The ways of passing a secret to a function or a program have no end, so no table of them is kept.
// Here a value is hidden if it has the shape of a password or a key,
// and comes after a cue, which is a word that shows that its statement deals in credentials.

// cue is how much a word says of the values after it.
type cue uint8

const (
	noCue      cue = iota
	generalCue     // cipher, session, user: a random key may follow, or something like Marigold7!
	connectCue     // connect, smtp: so may something like winter42, after a host and a user
	loginCue       // login, password, credentials: so may that, after a user
)

// cueWords returns the cues, which are whole words of a name.
func cueWords() map[string]cue {
	cues := map[string]cue{}
	for strength, words := range map[cue]string{
		generalCue: `key token cipher crypt bcrypt crypto encrypt decrypt aes fernet sign signer session cookie client api bot sdk
			user users admin root account cert certificate keystore store ssh`,
		connectCue: "connect connection ftp smtp imap ldap",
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
	if f.format == translation || f.format == lockFile {
		return word.end
	}
	end := f.statementEnd(word.end)
	for next := word.end; next < end; next++ {
		v, found := f.valueStarting(next)
		if !found || !mayBeUnnamedSecret(f.slice(v.region)) { // cues are everywhere, and such values are rare
			continue
		}
		strength := cueOf(f.slice(word))
		if strength == noCue || f.isInNoise(at) {
			break
		}
		if f.isGivenAway(v, word, strength) {
			f.considerUnnamed(v, word)
			next = v.end
		}
	}
	return word.end
}

// mayBeUnnamedSecret quickly rules out words, names and sentences.
func mayBeUnnamedSecret(value string) bool {
	if len(value) < minSpreadBytes || strings.Contains(value, " ") {
		return false
	}
	return strings.ContainsAny(value, digits+symbols+"-") || 4*changesOfKind(value) > len(value)
}

func isCalleeByte(b byte) bool { return isWordByte(b) || b == '.' }

// isInNoise reports whether the cue at an offset is only some letters of a random value.
func (f *File) isInNoise(at int) bool {
	run := f.slice(f.nameAround(at, func(b byte) bool { return isBase64Byte[b] }))
	return 4*changesOfKind(run) > len(run) && isRandom(run)
}

func cueOf(name string) (strongest cue) {
	if strings.HasSuffix(name, "getConnection") { // JDBC's login
		return loginCue
	}
	words := wordsOf(name)
	for _, word := range slices.Concat(words, strings.Split(strings.ToLower(name), ".")) {
		strongest = max(strongest, known().cues[word])
	}
	if strongest > generalCue && (words[0] == "show" || known().attributes[words[len(words)-1]]) { // showLogin, auth.add_route
		return generalCue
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
	case f.format != code && isWordByte(f.text[at]) && strings.IndexByte(" \t=>:,", f.text[at-1]) >= 0:
		word := f.wordAt(at)
		if length := strings.IndexAny(strings.TrimRight(f.slice(word.region), "="), ":=,"); length > 0 { // user:literal:group, name=literal
			word.end = at + length
		}
		return word, true
	}
	return value{}, false
}

// isGivenAway reports whether a value has a shape that makes it a secret after a cue. A plainer shape needs more evidence from its surroundings.
func (f *File) isGivenAway(v value, cueWord region, strength cue) bool {
	written := f.slice(v.region)
	if !looksChosen(written) || isUUID(written) || isRule(written) || isPasswordHash(written) || !v.isQuoted && isExpression(written) {
		return false
	}
	if v.isQuoted && isPasswordsPlace(f.text[cueWord.end:v.start], strength) {
		isWords := consistsOf(written, letters+"-") && isPassphrase(strings.ReplaceAll(written, "-", " "), 3)
		isNoise := isRandom(written) && !strings.ContainsAny(written, "/:")
		return isWords || isNoise || looksLikeKey(written) || looksLikePassword(written) || endsInOwnNumber(written)
	}
	owner := ownerOf(f.text[cueWord.start:v.start])
	switch {
	case f.isTest, owner != "" && !mayOwnSecret(owner):
		return false
	case looksLikePassword(written):
		return !strings.HasSuffix(written[:len(written)-1], "$") // compilers write Parser$1
	case looksLikeKey(written):
		return !f.mayBeID(v, owner, strength)
	}
	return strength == loginCue && v.isQuoted && endsInOwnNumber(written)
}

// mayBeID reports whether a random value stands as ids and checksums do, which look just like keys.
func (f *File) mayBeID(v value, owner string, strength cue) bool {
	isHexadecimal := consistsOf(f.slice(v.region), digits+"abcdefABCDEF")
	switch {
	case owner == "" && (f.isJSON || isHexadecimal && !v.isQuoted): // in a list of data, or a commit
		return true
	case strength == loginCue && !isHexadecimal:
		return false
	case f.format == mixed && !v.isQuoted && strength < loginCue: // a log is full of them
		return true
	}
	return slices.ContainsFunc(wordsOf(f.lineBefore(v.start)), func(word string) bool { return known().identities[word] })
}

// considerUnnamed hides a value that its shape gave away.
func (f *File) considerUnnamed(v value, cueWord region) {
	c := candidate{value: v, mark: cueWord.end - 1, meaning: isPassword}
	if looksLikeKey(f.slice(v.region)) {
		c.rule = secretRule
	}
	f.consider(c)
}

// isPasswordsPlace reports whether the text between a cue and a string passes it as in login(user, "literal") or connect(host, user, "literal").
func isPasswordsPlace(between string, strength cue) bool {
	isCall := hasPrefix(between, "(", "=(", " = (", "->", ") ", ` "`, " '", ` = "`, " = '", ",")
	if !isCall || !strings.HasSuffix(strings.TrimRight(between, "\"'b \t\r\n"), ",") {
		return false
	}
	return strength == loginCue || strength == connectCue && between[0] == '(' && strings.Count(between, ",") > 1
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
	return last == "default" || last == "value" || last == "fallback" || last == "admin" || last == "root" || known().cues[last] == loginCue || meaningOf(name) >= isSecret
}
