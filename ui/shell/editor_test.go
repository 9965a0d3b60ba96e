package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The test's own program stands in for the editor, and prints its last argument.
func TestEditorGetsThePathAsItIs(t *testing.T) {
	if os.Getenv("CTXPAN_TEST_EDITOR") != "" {
		fmt.Printf("<%s>", os.Args[len(os.Args)-1])
		return
	}
	t.Setenv("CTXPAN_TEST_EDITOR", "1")
	t.Setenv("VISUAL", `"`+os.Args[0]+`" -test.run TestEditorGetsThePathAsItIs`)
	for _, name := range []string{"plain.go", "two words.go", "a&echo b.go", "%PATH%.go", "$HOME;`x`.go", "!x!^(y).go"} {
		path := filepath.Join(t.TempDir(), name)
		out, err := editorAt(path, 3).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "<"+path+">") {
			t.Errorf("for %s the editor printed %q: %v", path, out, err)
		}
	}
}
