package guard

import "strings"

// findInURL finds the password, or the token, before the @ of the address whose :// is at an offset.
func (f *File) findInURL(at int) int {
	const maxBytes = 600
	start := at + len("://")
	address := f.text[start:min(start+maxBytes, len(f.text))]
	if end := strings.IndexAny(address, " \t\r\n\"'`"); end >= 0 {
		address = address[:end]
	}
	if !strings.Contains(address, "@") {
		return start
	}
	c := candidate{mark: at, meaning: isPassword, certainty: sure, rule: urlRule}
	user, rest, hasPassword := strings.Cut(address, ":")
	afterPort := strings.TrimLeft(rest, digits)
	first := strings.IndexByte(rest, '@')
	if !hasPassword || first < 0 || strings.ContainsAny(user, "/[?") || afterPort != rest && hasPrefix(afterPort, "/", "?", ",", ";") {
		user, _, _ = strings.Cut(address, "@")
		if consistsOf(user, letters+digits+"_-") {
			c.value, c.meaning = value{region{start, start + len(user)}, true}, anyKey
			f.consider(c)
		}
		return start
	}
	// A password may hold an @ of its own, so it ends at the last one before the path.
	end := first
	for i := first; i < len(rest) && !hasPrefix(rest[i:], "/", ",", `\n`); i++ {
		if rest[i] == '@' {
			end = i
		}
	}
	if len(user) >= 20 && isRandom(user) && !standsIn(user) { // token:x-oauth-basic@
		f.add(region{start, start + len(user)}, urlRule)
	}
	start += len(user) + 1
	c.value, c.isSetting = value{region{start, start + end}, true}, f.format == code
	if password := rest[:end]; f.format == settings || !isStock(password) || strings.ContainsAny(password, digits) {
		f.consider(c)
	}
	return start + end
}

// findInDSN finds the password in Go's user:password@tcp(host), whose @ is at an offset.
func (f *File) findInDSN(at int) int {
	before := f.lineBefore(at)
	login := before[strings.LastIndexAny(before, " \t\"'`")+1:]
	if _, after, found := strings.Cut(login, "://"); found {
		login = after
	}
	if _, password, found := strings.Cut(login, ":"); found {
		v := value{region{at - len(password), at}, true}
		f.consider(candidate{value: v, mark: at, meaning: isPassword, certainty: sure, isSetting: f.format == code, rule: urlRule})
	}
	return at + 1
}

// findBearer finds the token after the word "Bearer" at an offset.
func (f *File) findBearer(at int) int {
	token := f.wordAt(at + len("bearer "))
	if written := f.slice(token.region); len(written) >= 16 && isRandom(written) && isToken68(written) {
		f.consider(candidate{value: token, mark: at, meaning: isSecret, rule: headerRule})
	}
	return token.end
}

// findCredentials finds what follows the scheme in the Authorization header whose value starts at an offset.
func (f *File) findCredentials(c candidate, at int) {
	at = f.skip(at, "\"'`\\")
	scheme := f.skip(at, letters+digits+"-")
	c.meaning, c.certainty, c.rule = isSecret, unsure, headerRule
	if scheme > at && scheme-at < 20 && strings.HasPrefix(f.text[scheme:], " ") {
		at = scheme + 1
	}
	c.value, c.mark = f.wordAt(at), at
	written := f.slice(c.region)
	if decoded, isText := decode(written); isText && strings.Contains(decoded, ":") && !f.isTest && !f.isCode(c.region) {
		f.add(c.region, headerRule)
	} else if isToken68(written) {
		f.consider(c)
	}
}

// isToken68 tells a token from a template, or from the parameters of a scheme such as Digest.
func isToken68(s string) bool {
	return consistsOf(strings.TrimRight(s, "="), letters+digits+"-._~+/@:|")
}
