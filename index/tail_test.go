package index

import (
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

// The values are made by reflection, so this fails for a new field that the tail lacks.
func TestAManifestIsReadAsItWasWritten(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 20 {
		value, _ := quick.Value(reflect.TypeFor[manifest](), random)
		lists := value.Interface().(manifest)
		want := manifest{Root: "root", Files: orNil(lists.Files), Skipped: orNil(lists.Skipped), Watches: orNil(lists.Watches)}
		for i := range want.Watches {
			want.Watches[i].Subfolders = orNil(want.Watches[i].Subfolders)
		}
		if got, err := decode[manifest](encode(want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func orNil[Item any](items []Item) []Item { return append([]Item(nil), items...) }
