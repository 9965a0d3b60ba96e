package task

import (
	"slices"
	"strings"
	"testing"
)

const report = "Saving a `Cart` crashes\n<!-- please read the guidelines -->\n### Versions\nnumpy: 1.2.3\n" +
	"See https://example.com/x/blob/main/shop/cart.py#L12 since 0a1b2c3d.\n" +
	"```\nTraceback (most recent call last):\n  File \"C:\\app\\shop\\views.py\", line 7, in save\n  File \"/lib/shop/db.py\", line 30, in put\ncart.save_all()\n```\n"

func TestParse(t *testing.T) {
	task := Parse(report, []string{"ledger"}, []string{"crashes"})
	if got, want := task.Keywords(3), []string{"Saving", "Cart", "ledger"}; !slices.Equal(got, want) {
		t.Errorf("keywords %q, want %q", got, want)
	}
	for _, word := range []string{"guidelines", "numpy", "blob", "last", "crashes"} {
		if _, named := task.Named(word); named {
			t.Errorf("%q was kept", word)
		}
	}
	if name, _ := task.Named("save_all"); !name.IsCode || !slices.Equal(name.Owners, []string{"cart"}) {
		t.Errorf("save_all is %+v", name)
	}
	for _, want := range []Mention{{"example.com/x/blob/main/shop/cart.py", 12, 0}, {"app/shop/views.py", 7, 2}, {"lib/shop/db.py", 30, 1}} {
		if !slices.Contains(task.Mentions, want) {
			t.Errorf("%+v is not in %+v", want, task.Mentions)
		}
	}
	if !slices.Equal(task.Commits, []string{"0a1b2c3d"}) {
		t.Errorf("commits %q", task.Commits)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{report, "", "Engine.Run()", "請求書の合計", "thanks", "a:99999999999999999999", "\xff`"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		task := Parse(written, nil, []string{written})
		for _, phrase := range task.Phrases {
			if len(phrase) > 0 && int(slices.Max(phrase)) >= len(task.Terms) {
				t.Fatalf("phrase %v has a term beyond %d", phrase, len(task.Terms))
			}
		}
		for _, mention := range task.Mentions {
			if mention.Depth > len(task.Mentions) {
				t.Fatalf("%+v is too deep", mention)
			}
		}
	})
}

func TestARelatedWordStandsInWhateverTheTasksLength(t *testing.T) {
	words := strings.Fields("signin parcel ledger voucher courier invoice refund crate basket")
	for count := range len(words) {
		parsed := Parse(strings.Join(words[:count+1], " "), nil, nil)
		parsed.Relate("signin", "credentials")
		if got := parsed.Terms[0].StandIns; len(got) != 1 || parsed.Terms[got[0]].Word != "credentials" {
			t.Errorf("among %d words, the stand-ins are %v", count+1, got)
		}
	}
}
