package enginetest

import (
	"slices"
	"testing"

	"ctxpan/engine/retrieve"
)

func TestSkimmingReadsOnlyWhatTheIndexWould(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"app/ledger.py", "app/misc.py", "tests/test_misc.py", "private/a.py", "out/a.py", "old/a.py", ".env"} {
		p.write(name, "settle_ledger = 1\n")
	}
	p.write("app/unrelated.py", "colour = 1\n")
	p.write("app/ledger_blob.py", "settle_ledger\x00\x00\x01\x02")
	p.write(".gitignore", "out/\n")
	p.write(".ctxpanignore", "private/\n")
	e := p.open()
	tree, err := e.Unindexed(t.Context())
	p.check(err)
	defer tree.Close()
	var found []string
	for _, hit := range e.Skim(tree, retrieve.Request{Task: "settle the ledger", Excludes: []string{"old/"}}).Step(t.Context()) {
		found = append(found, hit.Path)
	}
	if want := []string{"app/ledger.py", "app/misc.py", "tests/test_misc.py"}; !slices.Equal(found, want) {
		t.Errorf("found %v, want %v", found, want)
	}
	if text := tree.Text("private/a.py") + tree.Text(".env"); text != "" {
		t.Errorf("a denied file was read: %q", text)
	}
	if hits := e.Skim(tree, retrieve.Request{}).Step(t.Context()); hits != nil {
		t.Errorf("no task found %v", hits)
	}
	p.search("ledger")
	if tree, err := e.Unindexed(t.Context()); tree != nil || err != nil {
		t.Errorf("an indexed project was listed: %v", err)
	}
}
