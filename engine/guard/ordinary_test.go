package guard

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index/text"
)

func TestOrdinaryLinesStay(t *testing.T) {
	for _, set := range []string{"ordinary.txtar", "more-ordinary.txtar"} {
		t.Run(set, func(t *testing.T) { checkUnchanged(t, "testdata/"+set) })
	}
}

func checkUnchanged(t *testing.T, set string) {
	archive, err := txtar.ParseFile(set)
	if err != nil {
		t.Fatal(err)
	}
	total := 0
	for _, file := range archive.Files {
		lines := text.NewLines(string(file.Data))
		redacted, _ := RedactLines(file.Name, lines, text.Range{Start: 1, End: lines.Count()})
		got, want := strings.Split(redacted, "\n"), strings.Split(string(file.Data), "\n")
		total += lines.Count()
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("%s: %s became %s", file.Name, want[i], got[i])
			}
		}
	}
	t.Logf("%d lines", total)
}
