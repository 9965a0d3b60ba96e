package git

import "strings"

// In git's patterns, braces are ordinary characters, classes have names, and *** means **.
var dialect = strings.NewReplacer("{", `\{`, "}", `\}`, "***", "**",
	"[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "0-9a-zA-Z",
	"[:blank:]", " \t", "[:space:]", " \t\n\r")

// Glob translates the pattern of an ignore or attributes file for doublestar. It matches paths from that file's folder.
func Glob(pattern string) string {
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*" // what is inside, not the folder itself
	}
	return dialect.Replace(strings.TrimPrefix(pattern, "/"))
}
