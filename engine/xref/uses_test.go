package xref

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index"
	"ctxpan/index/indextest"
)

func open(t *testing.T, files []txtar.File) *Resolver {
	t.Helper()
	return New(indextest.Load(t, files))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func archive(t *testing.T, name string) *txtar.Archive {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return txtar.Parse(data)
}

// Each archive is a small project. Its header has lines such as "A Cart.total". In its files [A] marks the certain
// uses of that and [A?] the possible ones; any other line may be listed only as a mention or a namesake.
func TestUses(t *testing.T) {
	entries, err := os.ReadDir("testdata")
	must(t, err)
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			project := archive(t, entry.Name())
			snapshot := open(t, project.Files).Snapshot
			for line := range strings.Lines(string(project.Comment)) {
				mark, written, _ := strings.Cut(strings.TrimSpace(line), " ")
				checkUses(t, New(snapshot), mark, written)
			}
		})
	}
}

func checkUses(t *testing.T, r *Resolver, mark, written string) {
	query := ParseQuery(written)
	sites := r.Definitions(query)
	if len(sites) == 0 {
		t.Errorf("%s has no definition", written)
		return
	}
	got := map[string]Kind{}
	for _, use := range r.Uses(query.Name, sites) {
		if use.Kind != Mention && !use.IsNamesake {
			got[fmt.Sprint(use.File, use.Line)] = use.Kind
		}
	}
	for id, file := range r.Files {
		doc := r.Document(index.ID(id))
		for number := 1; number <= doc.Count(); number++ {
			want := unrelated
			switch line := doc.Line(number); {
			case strings.Contains(line, "["+mark+"]"):
				want = Certain
			case strings.Contains(line, "["+mark+"?]"):
				want = Possible
			}
			if kind := got[fmt.Sprint(id, number)]; kind != want {
				t.Errorf("%s: %s:%d is %v, want %v: %s", written, file.Path, number, kind, want, doc.Line(number))
			}
		}
	}
}
