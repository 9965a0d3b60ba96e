package clipboard

import (
	"strings"

	"github.com/atotto/clipboard"
)

// copyNatively uses the system's own clipboard, whose text ends at a NUL.
func copyNatively(content string) error {
	return clipboard.WriteAll(strings.ReplaceAll(content, "\x00", "\uFFFD"))
}
