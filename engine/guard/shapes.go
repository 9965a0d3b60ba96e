package guard

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxpan/index/text"
)

const (
	capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters  = capitals + "abcdefghijklmnopqrstuvwxyz"
	digits   = "0123456789"
	symbols  = "!@#$%^&*+?~" // those that people put in passwords, and not between words
)

func isLower(b byte) bool    { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool    { return 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool    { return '0' <= b && b <= '9' }
func isWordByte(b byte) bool { return isLower(b) || isUpper(b) || isDigit(b) || b == '_' }

// consistsOf reports whether s has only characters of a set.
func consistsOf(s, set string) bool { return strings.TrimLeft(s, set) == "" }

// letterRuns yields the runs of letters that could each be a word: parseHTTPHeader2 has parse, HTTP and Header.
func letterRuns(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(s); {
			end := start
			for end < len(s) && isUpper(s[end]) {
				end++
			}
			if end-start > 1 && end < len(s) && isLower(s[end]) {
				end--
			} else {
				for end < len(s) && isLower(s[end]) {
					end++
				}
			}
			if end > start && !yield(s[start:end]) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// isRandom reports whether a value reads as noise, and not as words or numbers.
func isRandom(value string) bool {
	const minNoise = 7
	noise, inWords := 0, 0
	for run := range letterRuns(value) {
		if isPronounceable(run) {
			inWords += len(run)
		} else {
			noise += len(run)
		}
	}
	for i := 1; i < len(value); i++ {
		if isDigit(value[i]) && (isLower(value[i-1]) || isUpper(value[i-1])) {
			noise++
		}
	}
	isOneCase := !strings.ContainsAny(value, capitals) || !strings.ContainsAny(value, letters[len(capitals):])
	if isOneCase && len(value) < 20 && !strings.ContainsAny(value, digits+symbols) { // words such as csrftoken
		return false
	}
	return noise >= minNoise && 4*noise > 3*inWords && text.IsASCII(value) && strings.Count(value, " ") < 2
}

func isPronounceable(run string) bool {
	vowels, consonantsInRow := 0, 0
	for i := range len(run) {
		consonantsInRow++
		if strings.IndexByte("aeiouy", run[i]|0x20) >= 0 {
			vowels++
			consonantsInRow = 0
		}
		if consonantsInRow > 4 {
			return false
		}
	}
	return len(run) >= 3 && 6*vowels >= len(run)
}

// isStrong reports whether a value would pass a login form's test: eight characters, of three kinds.
func isStrong(value string) bool {
	kinds := 0
	for _, set := range []string{capitals, letters[len(capitals):], digits, symbols} {
		if strings.ContainsAny(value, set) {
			kinds++
		}
	}
	return len(value) >= 8 && kinds >= 3
}

// looksChosen reports whether a value looks like a password, and not like a word, a label, a rule or a flag.
func looksChosen(value string) bool {
	words := wordsOf(value)
	isOtherScript := 3*utf8.RuneCountInString(value) < 2*len(value)
	switch {
	case len(value) < 6 || strings.ContainsAny(value, " \t") || isPattern(value) || isOtherScript:
		return false
	case isRandom(value):
		return true
	case isLabel(value) || isRule(value) || isEmail(value) || isStyle(value) || value[0] == '-':
		return false
	case len(words) == 0:
		return consistsOf(value, digits)
	case strings.ContainsAny(value, digits) || strings.ContainsAny(strings.TrimLeft(value, "*&#@"), symbols):
		return true
	}
	isLongWord := len(words) == 1 && len(words[0]) >= 18
	return isLongWord || isPassphrase(strings.ReplaceAll(value, "-", " "), 3)
}

// isPassphrase reports whether a value is some words that make no sentence and no command.
func isPassphrase(value string, minWords int) bool {
	fields := strings.Fields(value)
	tells := func(word string) bool {
		return known().smallWords[word] || known().labels[word] && word != "secret" || known().keywords[word]
	}
	isOdd := func(field string) bool { return !consistsOf(strings.TrimRight(field, "!"), letters+digits) }
	return len(fields) >= minWords && !slices.ContainsFunc(fields, isOdd) && !slices.ContainsFunc(wordsOf(value), tells)
}

// isLabel reports whether a value names a secret, as new_password1 and "#password" do.
func isLabel(value string) bool {
	name := strings.Trim(value, "#*&?:")
	if last := len(name) - 1; last > 0 && isDigit(name[last]) && isLower(name[0]) {
		name = name[:last]
	}
	isLabelWord := func(word string) bool { return known().labels[word] || strings.HasSuffix(word, "password") }
	return !strings.ContainsAny(name, digits+symbols) && slices.ContainsFunc(wordsOf(name), isLabelWord)
}

// isRule reports whether a value is a switch, a type, an algorithm or a rule of validation, such as required|min:8.
func isRule(value string) bool {
	words := wordsOf(value)
	isOther := func(word string) bool {
		return !known().keywords[word] && word != "min" && word != "max" && word != "id"
	}
	if len(words) == 0 {
		return false
	}
	if strings.Contains(value, "|") && !strings.ContainsAny(value, capitals+symbols) {
		return !isRandom(value) || !isOther(words[0])
	}
	numbers := strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsDigit(r) })
	isOdd := func(number string) bool { return !isTechnicalNumber(number) }
	return !slices.ContainsFunc(words, isOther) && (strings.Contains(value, ":") || !slices.ContainsFunc(numbers, isOdd))
}

func isPattern(value string) bool {
	return slices.ContainsFunc([]string{`\d`, `\w`, `\s`, `\S`, `[a-z`, `[A-Z`, `[0-9`, `[^`, `(?:`, `(?=`, `(?P`, `(.*`, `(.+`},
		func(part string) bool { return strings.Contains(value, part) }) && strings.ContainsAny(value, "+*{")
}

func isEmail(value string) bool {
	return strings.Contains(value, "@") && hasSuffix(value, ".com", ".org", ".net", ".io")
}

func isStockWord(word string) bool { return known().stock[word] }

// isStock reports whether a value is one that examples use for anything, such as abc123 or 123456.
func isStock(value string) bool {
	isOwn := func(word string) bool { return !isStockWord(word) }
	return !strings.ContainsAny(value, symbols) && !slices.ContainsFunc(wordsOf(value), isOwn)
}

// looksLikeKey reports whether a value could hardly be anything but a key, a generated password, or an id.
func looksLikeKey(value string) bool {
	isLongEnough := len(value) >= 20 || len(value) >= 12 && isStrong(value)
	isLongPart := func(part string) bool { return len(part) > 12 }
	isPath := strings.Contains(value, "/") && !slices.ContainsFunc(strings.FieldsFunc(value, isPathSeparator), isLongPart)
	isMarkup := strings.ContainsAny(value, `:;,\{<|"'`)
	changes := changesOfKind(value)
	isNoise := 2*changes > len(value) || 4*changes > len(value) && isRandom(value)
	return isLongEnough && isNoise && !isPath && !isMarkup && !hasShortParts(value)
}

func isPathSeparator(r rune) bool { return r == '/' || isSeparator(r) }

// changesOfKind counts the places where capitals, small letters and digits give way to each other. Names and alphabets have few.
func changesOfKind(value string) (changes int) {
	for i := 1; i < len(value); i++ {
		if isLower(value[i]) != isLower(value[i-1]) || isUpper(value[i]) != isUpper(value[i-1]) {
			changes++
		}
	}
	return changes
}

// looksLikePassword reports whether a value has all that login forms ask for, as Marigold7! has.
func looksLikePassword(value string) bool {
	hasSymbol := strings.ContainsAny(value, symbols) || strings.HasSuffix(value, "_")
	hasBothCases := strings.ToLower(value) != value && strings.ToUpper(value) != value
	return hasSymbol && hasBothCases && strings.ContainsAny(value, digits) && consistsOf(value, letters+digits+symbols+"._-")
}

// endsInOwnNumber reports whether a value is a word or two and a number that someone chose, as winter42 is, and sha256 and windows1252 are not.
func endsInOwnNumber(value string) bool {
	words := strings.TrimRight(value, digits)
	number := value[len(words):]
	isTechnical := isTechnicalNumber(number) || hasPrefix(strings.ToLower(value), "windows", "iso", "latin")
	return number != "" && len(number) <= 4 && !isTechnical && len(words) >= 5 && consistsOf(words, letters+"._") && len(wordsOf(words)) <= 2
}

func isTechnicalNumber(number string) bool {
	return slices.Contains([]string{"1", "2", "3", "5", "8", "16", "32", "64", "128", "255", "256", "384", "512"}, number)
}

// isPasswordHash reports whether a value starts as crypt(3) writes one: $2b$, $6$ or $argon2id$.
func isPasswordHash(value string) bool {
	return hasPrefix(value, "$2a$", "$2b$", "$2y$", "$5$", "$6$", "$y$", "$argon2")
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && consistsOf(value, digits+"abcdefABCDEF-")
}

// isStyle reports whether a value is the name of a style class or an icon.
func isStyle(value string) bool {
	first, _, found := strings.Cut(value, "-")
	return found && known().styles[first] && !isRandom(value)
}
