package guard

import (
	"slices"
	"strings"
	"sync"

	"ctxpan/index/text"
)

// meaning is what a name says of its value.
type meaning uint8

const (
	notSecret   meaning = iota
	anyKey              // "key" alone, which is a secret only if its value is random
	maybeSecret         // auth, salt, deploy_key, PASSWORD_REPLICA
	isSecret            // JWT_SECRET, api_key, token: made by a machine as a rule
	isPassword          // chosen by a person as a rule
)

// nameStems are letters of which every name that means a secret has some.
var nameStems = []string{"pass", "pw", "psk", "secret", "key", "token", "auth", "cred", "salt", "pepper", "cookie", "sig=", "sessionid", "_pat", "community"}

// vocabulary is the words by which names and values are judged.
type vocabulary struct {
	secretKeys, openKeys, otherPasses, variants, attributes, verbs map[string]bool
	labels, keywords, smallWords, stock, fileEndings               map[string]bool
	identities, styles                                             map[string]bool
	cues                                                           map[string]cue
}

var known = sync.OnceValue(func() *vocabulary {
	return &vocabulary{
		// Before "key", these make it a secret.
		secretKeys: text.Set(`secret api access private priv signing sign encryption encrypt crypto cipher master app application license licence
			account auth client shared jwt hmac aes admin service subscription consumer webhook server write security role preshared`),
		// Before "key" or "token", these mean that it is not a secret.
		openKeys: text.Set(`public pub publishable site cache primary foreign sort partition idempotency hash row object storage routing translation
			gpg recv host websocket socket page next prev continuation sync cancellation csrf xsrf bos eos pad unk sep cls mask start end stop id design`),
		// Before "pass", these mean that it is not a password.
		otherPasses: text.Set("by com sur over low high band sub render ask first second last single multi one two proxy fastcgi uwsgi grpc scgi must should will not to all tests test"),
		// After a name, these leave its meaning as it is.
		variants: text.Set("prod production dev development staging stage test live local old new default value val base b hex plain plaintext text str string raw confirm confirmation again v"),
		// At the end of a name, these make it the name of something about a secret.
		attributes: text.Set(`rule file files filename path dir name names id ids url uri endpoint host port user username email length len size min max type kind
			field label prompt placeholder hint title message msg error help description header prefix suffix format pattern regex policy mode method provider
			algorithm alg encoder encoding hasher class enabled required timeout ttl expiry expires expiration lifetime at count limit version ref arn alias env
			var param parameter column attribute selector route template command cmd stdin location source store fingerprint checksum sha digest issuer audience scope scopes`),
		// At the start of a name, these make it that of an action, a switch or a reference.
		verbs: text.Set(`reset forgot forgotten change update edit generate show hide enter is has use require requires allow enable disable skip invalid wrong
			incorrect missing existing check validate verify get read parse ask prompt no err error msg label tls image pull persist`),

		// A value that is made of words, one of them among these, names a secret.
		labels: text.Set("password passwords passwd passphrase pass pwd pw secret secrets token tokens key apikey credential credentials auth"),
		// These are values of switches, types and rules.
		keywords: text.Set(`true false yes no on off null nil none undefined empty unset required optional nullable sometimes string str text varchar char bytes boolean bool int
			integer number object any unknown hidden masked redacted filtered sensitive hashed encrypted encoded plaintext cleartext enabled disabled auto inherit read write
			include omit latest todo tbd prompt bcrypt scrypt argon argoni argonid pbkdf sha md hs rs es aes base utf uint oauth secretstr securestring`),
		// These tell a sentence from a passphrase.
		smallWords: text.Set("the a an is are was be to of for in or and not your you must should with this that if it see from by as please has can cannot"),
		// Before a random value, these make it an id or a checksum.
		identities: text.Set("id ids uuid guid sha md hash digest checksum fingerprint thumbprint commit rev revision etag integrity public pub nonce trace"),
		// These start the names of style classes and icons, such as text-gray-500.
		styles: text.Set("text bg border btn col row form input icon fa mdi bi i lucide"),
		// Examples and tests make their values of these.
		stock:       text.Set("abc abcd abcde abcdef def xyz foo bar baz qux test testing fake dummy mock example sample some my user value token key api"),
		cues:        cueWords(),
		fileEndings: text.Set(".pem .key .crt .pub .json .txt .yml .yaml .p8 .p12 .pfx .jks .keystore .gpg .enc .env .js .ts .py .sh .html .md .php .rb .go .png .svg .jpg"),
	}
})

// meaningOf judges a name by its last words: DB_PASSWORD is a password, and PASSWORD_FILE is not.
func meaningOf(name string) meaning {
	v := known()
	words := wordsOf(name)
	for len(words) > 1 && v.variants[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || v.attributes[words[len(words)-1]] {
		return notSecret
	}
	own := wordsOf(name[strings.LastIndexByte(name, '.')+1:])
	m := meaningOfEnd(words)
	if m > maybeSecret && len(own) > 1 && v.verbs[own[0]] && !isEnvironmentName(name) {
		return anyKey
	}
	for end := len(words) - 1; m == notSecret && end > 0; end-- {
		if meaningOfEnd(words[:end]) >= isSecret {
			return maybeSecret
		}
	}
	if m == notSecret && slices.Contains(words, "auth") {
		return anyKey
	}
	return m
}

func meaningOfEnd(words []string) meaning {
	v := known()
	last := words[len(words)-1]
	// qualifier returns the word before an ending, whether it is joined to it, as in apikey, or not.
	qualifier := func(ending string) string {
		if last == ending && len(words) > 1 {
			return words[len(words)-2]
		}
		return strings.TrimSuffix(last, ending)
	}
	switch {
	case hasSuffix(last, "password", "passwd", "passphrase", "passcode", "pwd", "pw", "psk", "masterauth"):
		return isPassword
	case hasSuffix(last, "pass") && !v.otherPasses[qualifier("pass")], last == "phrase" && qualifier(last) == "pass":
		return isPassword
	case hasSuffix(last, "secret"), hasSuffix(last, "token") && !v.openKeys[qualifier("token")]:
		return isSecret
	case hasSuffix(last, "key"):
		return meaningOfKey(qualifier("key"), last == "key")
	case slices.Contains([]string{"auth", "authorization", "credential", "credentials", "creds", "salt", "pepper"}, last):
		return maybeSecret
	case last == "cookie" && qualifier(last) == "erlang", last == "community" && slices.Contains(words, "snmp"):
		return isPassword
	case last == "keys" && v.openKeys[qualifier(last)]:
		return notSecret
	case slices.Contains([]string{"keys", "tokens", "secrets", "passwords", "cookie", "sig", "sessionid", "pat"}, last):
		return anyKey
	}
	return notSecret
}

func meaningOfKey(qualifier string, isWord bool) meaning {
	switch {
	case known().secretKeys[qualifier] || hasSuffix(qualifier, "api", "secret", "access"):
		return isSecret
	case known().openKeys[qualifier] || !isWord:
		return notSecret
	case qualifier == "" || known().labels[qualifier]: // passwordKey says where a password is kept
		return anyKey
	}
	return maybeSecret
}

// wordsOf splits a name at signs, digits and capitals, and returns its words in lower case.
func wordsOf(name string) (words []string) {
	for run := range letterRuns(name) {
		words = append(words, strings.ToLower(run))
	}
	return words
}

// isEnvironmentName reports whether a name is written as an environment variable is.
func isEnvironmentName(name string) bool { return strings.Trim(name, capitals+digits+"_") == "" }

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
