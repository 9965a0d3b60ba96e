package guard

import (
	"path"
	"slices"
	"strings"
)

// standsIn reports whether a value is a reference to a secret or a placeholder, and so is never hidden.
func standsIn(value string) bool {
	return isPlaceholder(value) || isReference(value) || isVersion(value) || isPath(value) || isPublic(value)
}

// isPublic reports whether a value is a certificate, a public key, an alphabet, or text whose letters are written as escapes.
func isPublic(value string) bool {
	return hasPrefix(value, "LS0tLS1CRUdJTiBDRVJU", "-----BEGIN", "ssh-rsa ", "ssh-ed25519 ") || strings.Count(value, `\u`) > 1 ||
		hasPrefix(strings.TrimLeft(value, digits), capitals, letters[len(capitals):])
}

func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	if strings.Trim(lower, "x*.•…-_#?=\\|>~ \t\"'`()[]{}") == "" || strings.Contains(value, "[REDACTED") || hasPrefix(lower, "***", "xxxx") {
		return true
	}
	if hasSuffix(lower, "...", "…", "xxxxx", "****") {
		return true
	}
	isRepeated := len(value) > 7 && consistsOf(value, value[:1]) && !isDigit(value[0])
	if isRepeated || hasPrefix(lower, "your-", "your_") {
		return true
	}
	words := wordsOf(value)
	isHint := func(word string) bool {
		return slices.Contains([]string{"your", "here", "replace", "placeholder", "insert"}, word) || strings.HasPrefix(word, "your") && isLabel(word[4:])
	}
	return slices.ContainsFunc(words, isHint) && !isRandom(value) && !strings.ContainsAny(value, digits)
}

// isReference reports whether a value is a variable, a template's hole or a pointer into a vault.
func isReference(value string) bool {
	for _, marks := range [][2]string{{"${", "}"}, {"{{", ""}, {"$(", ")"}, {"#{", "}"}, {"{$", "}"}, {"<%", "%>"}, {"{%", "%}"}, {"%(", ")s"}, {"%{", "}"}, {`\(`, ")"}} {
		before, after, found := strings.Cut(value, marks[0])
		if found && (before == "" && after != "" && !isRandom(value) || strings.Contains(after, marks[1]) && !isRandom(before+" ") && !strings.ContainsAny(before, "!^*&")) {
			return true
		}
	}
	if hasPrefix(value, "ENC[", "ENC(", "{cipher}", "$ANSIBLE_VAULT", "vault:", "arn:", "ssm:", "env:", "file:", "classpath:", "ref+", "projects/", "@Microsoft.", "$env:", "%env(", "os.environ/") {
		return true
	}
	if scheme, _, found := strings.Cut(value, "://"); found && consistsOf(scheme, letters+digits+"+:") {
		return true // an address has its own rule
	}
	if folder, _, found := strings.Cut(value, "/"); found && strings.HasPrefix(folder, "$") && isVariable(folder) && !isRandom(folder) {
		return true
	}
	if isRandom(value) && strings.ToUpper(value) != value {
		return false
	}
	for _, marks := range []string{"<>", "[]", "{}", "()", "%%", "@@", "__", "``"} {
		if len(value) > 1 && value[0] == marks[0] && value[len(value)-1] == marks[1] {
			return true
		}
	}
	return isVariable(value) || isFormatVerb(value)
}

// isVariable reports whether a value is $name, :name, a name in capitals, or ends in one of these.
func isVariable(value string) bool {
	if before, name, found := strings.Cut(strings.ReplaceAll(value, "$$", "$"), "$"); found {
		isAlone := before == "" || !isWordByte(before[len(before)-1])
		endsInNumber := len(name) > 2 && consistsOf(name[len(name)-2:], digits)
		return isAlone && !endsInNumber && consistsOf(name, letters+digits+"_$:/.->[]'@") && !strings.Contains(value, "Pa$$")
	}
	endsInNumber := isDigit(value[len(value)-1]) && !strings.HasSuffix(value[:len(value)-1], "_V")
	return strings.Contains(value, "_") && isEnvironmentName(value) && !endsInNumber && !isRandom(strings.Trim(value, capitals+"_"))
}

func isFormatVerb(value string) bool {
	_, verb, found := strings.Cut(value, "%")
	verb = strings.TrimLeft(verb, digits+".*#+-[]")
	return found && verb != "" && strings.ContainsAny(verb[:1], "sdvqxr") && (strings.Contains(value, "%[") || isBoundary(verb, 1) && !isStrong(value))
}

func isVersion(value string) bool {
	if hasPrefix(value, "workspace:", "npm:", "catalog:", "link:", "github:", "sha256:", "sha256-", "sha384-", "sha512-", "sha1-") {
		return true
	}
	number := strings.TrimLeft(value, "^~<>=v ")
	rest := strings.TrimLeft(number, digits)
	if rest == number {
		return false
	}
	if rest == "" {
		return number != value && len(number) <= 3
	}
	patch := strings.TrimLeft(rest, digits+".x*")
	return rest[0] == '.' && len(rest)-len(patch) > 1 && (patch == "" || strings.ContainsAny(patch[:1], "-+ ,|"))
}

func isPath(value string) bool {
	isRooted := hasPrefix(value, "/", "./", "../", "~/", `.\`) || len(value) > 2 && value[1:3] == `:\`
	looksLikeBase64 := isRandom(value) && strings.ContainsAny(value, capitals) && !hasPrefix(value, "/tmp/", "/var/", "/run/", "/home/", "/Users/")
	return (isRooted || known().fileEndings[path.Ext(value)]) && !looksLikeBase64 && !strings.ContainsAny(value, "!#^&")
}

// isExpression reports whether a bare value reads as code: a call, an element, a field, or a name such as newValue2.
func isExpression(value string) bool {
	value = strings.TrimLeft(value, "&*!@:$")
	rest := strings.TrimLeft(value, letters+digits+"_.:")
	head := value[:len(value)-len(rest)]
	if head == "" || isDigit(head[0]) || isRandom(head) {
		return false
	}
	if hasPrefix(rest, "(", "[", "<", "->", "?.", "!(", "{") {
		return hasPrefix(rest, `("`, "('") || !isRandom(value) || !strings.ContainsAny(value, "#^~%@")
	}
	endsInNumber := len(head) > 2 && consistsOf(head[len(head)-2:], digits)
	isNumberedName := consistsOf(rest, "$"+digits) && len(wordsOf(head)) > 1 && consistsOf(head[:len(head)-1], letters+"_") && head[len(head)-2] != '_' && (isLower(head[0]) || rest != "")
	return isNumberedName && strings.ContainsAny(value, digits) || consistsOf(rest, "!?") && strings.ContainsAny(strings.Trim(head, ".:"), ".:") && !endsInNumber
}
