package lang

import (
	"bytes"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// The grammars of C and C++ cannot know what a macro stands for, and one that decorates a declaration makes them lose it.
// Such macros are told by where they stand, and are blanked before the parse.
var (
	// class LIB_EXPORT Name {
	beforeTypeName = text.Pattern(`^(?:\([^()\n]*\))?(?:\s+[A-Z][A-Z0-9_]+\b)*\s+(\w+)(?:::\w+|<[^;{}]*>)*\s*(?:final\s*)?(?:\{|:[^:])`)
	// LIB_API int f(…), where a type and a name are still to come
	beforeDeclaration = text.Pattern(`^\s+(?:[A-Za-z_]\w*(?:::\w+)*(?:\s+[A-Za-z_~]|\s*[*&<])|(?:template|namespace|typedef|using)\b)`)
	// BEGIN_NAMESPACE or Q_OBJECT, on a line of its own
	aloneOnLine = text.Pattern(`^[ \t]*(?://.*)?\n\s*(?:[A-Za-z_#~]|/[/*]|$)`)

	// int count GUARDED_BY(mutex);
	trailingMacros = []string{"GUARDED_BY", "LOCKS_REQUIRED", "LOCKS_EXCLUDED", "LOCK_FUNCTION", "ACQUIRED_AFTER", "ACQUIRED_BEFORE", "NOEXCEPT", "NOTHROW", "_OVERRIDE"}
	// Unreal Engine's attributes, which take the line before a declaration.
	attributeMacros = text.Set("UCLASS USTRUCT UENUM UINTERFACE UPROPERTY UFUNCTION GENERATED_BODY")
	specifiers      = text.Set("static inline extern virtual explicit friend constexpr")
)

// blankMacros overwrites the decorating macros of source with spaces.
func blankMacros(source []byte) {
	inDirective := false
	start := 0
	for whole := range bytes.Lines(source) {
		line := bytes.TrimSpace(whole)
		inDirective = inDirective || bytes.HasPrefix(line, []byte("#"))
		if !inDirective && !bytes.HasPrefix(line, []byte("*")) && !bytes.HasPrefix(line, []byte("/")) {
			blankMacrosOfLine(source, start, start+len(whole))
		}
		inDirective = inDirective && bytes.HasSuffix(line, []byte(`\`))
		start += len(whole)
	}
}

func blankMacrosOfLine(source []byte, lineStart, lineEnd int) {
	const reach = 300 // how far the patterns look ahead
	var end int
	for start := lineStart; start < lineEnd; start = end + 1 {
		end = start
		for end < lineEnd && isNameByte(source[end]) {
			end++
		}
		if !isMacroName(source[start:end]) {
			continue
		}
		before, after := source[max(lineStart, start-reach):start], source[end:min(len(source), end+reach)]
		if isDecoration(string(source[start:end]), before, after) {
			end += argumentsLength(after)
			blank(source[start:end])
		}
	}
}

// isDecoration judges a macro by what is before it on its line, and what follows.
func isDecoration(name string, before, after []byte) bool {
	previous := string(bytes.TrimSpace(before))
	previous = previous[strings.LastIndexAny(previous, " \t")+1:]
	switch {
	case previous == "class" || previous == "struct" || previous == "union" || previous == "enum":
		match := beforeTypeName().FindSubmatch(after)
		return match != nil && string(match[1]) != "final"
	case attributeMacros[name]:
		return previous == ""
	case !strings.Contains(name, "_"):
		return false
	case previous == "":
		return beforeDeclaration().Match(after) || aloneOnLine().Match(after) || hasEnding(name, trailingMacros)
	case specifiers[previous] || strings.HasSuffix(previous, ">"):
		return beforeDeclaration().Match(after)
	}
	return hasEnding(name, trailingMacros)
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func isMacroName(word []byte) bool {
	return len(word) > 2 && word[0] >= 'A' && !slices.ContainsFunc(word, func(c byte) bool { return c >= 'a' })
}

// argumentsLength returns the length of the parentheses that code starts with, or 0.
func argumentsLength(code []byte) int {
	depth := 0
	for at, c := range code {
		switch {
		case c == '(':
			depth++
		case depth == 0:
			return 0
		case c == ')' && depth == 1:
			return at + 1
		case c == ')':
			depth--
		}
	}
	return 0
}

// blank overwrites all but the line breaks with spaces.
func blank(source []byte) {
	for at, c := range source {
		if c != '\n' {
			source[at] = ' '
		}
	}
}
