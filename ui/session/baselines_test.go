package session

import (
	"slices"
	"testing"

	"ctxpan/cache"
)

func TestOnlyTheAppsOwnOldBaselinesAreRemoved(t *testing.T) {
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	root := t.TempDir()
	store, err := cache.OpenBaselines(root)
	if err != nil {
		t.Fatal(err)
	}
	add := func(names ...string) {
		for _, name := range names {
			if err := store.Write(name, []byte("{}")); err != nil {
				t.Fatal(err)
			}
		}
	}
	add("app-design", "chat", "app-20200101-120000-000001", "app-20200102-120000-000001", "app-20200103-120000-000001", "app-20200104-120000-000001", "app-20200105-120000-000001")
	if latest := latestConversation(root); latest != "" {
		t.Errorf("%s is too old to offer", latest)
	}
	recent := newBaselineName()
	add(recent)
	latest, names := latestConversation(root), store.Names()
	if latest != recent || len(names) != keptConversations+2 || slices.Contains(names, "app-20200101-120000-000001") {
		t.Errorf("%q is offered, and %v are kept", latest, names)
	}
}
