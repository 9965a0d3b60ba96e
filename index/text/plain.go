package text

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Plain drops the colours and other escapes from a program's output, where they would hide words and secrets.
// It works line by line, so that a broken escape swallows no line.
func Plain(output string) string {
	output = strings.ReplaceAll(output, "\r\n", "\n")
	if !strings.Contains(output, "\x1b") {
		return output
	}
	lines := strings.Split(output, "\n")
	for i, line := range lines {
		lines[i] = ansi.Strip(line)
	}
	return strings.Join(lines, "\n")
}
