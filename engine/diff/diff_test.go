package diff

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLinesHoldBothVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		write := func() string {
			var out strings.Builder
			for range random.IntN(300) {
				_, _ = fmt.Fprintln(&out, random.IntN(1+random.IntN(400)))
			}
			return out.String() + strings.Repeat("end", random.IntN(2))
		}
		var file File
		before, after := write(), write()
		file.Compare(before, after)
		var old, current strings.Builder
		for _, line := range file.Lines {
			if line.Op != Add && old.Len() == file.Old.Offset(line.Old) {
				old.WriteString(line.Text)
			}
			if line.Op != Remove && current.Len() == file.New.Offset(line.New) {
				current.WriteString(line.Text)
			}
		}
		if old.String() != before || current.String() != after {
			t.Fatalf("the lines do not give back %q and %q", before, after)
		}
	}
}

func TestManyScatteredEditsStaySmall(t *testing.T) {
	var before, after strings.Builder
	for i := range 5000 {
		_, _ = fmt.Fprintf(&before, "line %d\n}\n", i)
		_, _ = fmt.Fprintf(&after, "line %d%s\n}\n", i, strings.Repeat("!", max(i%10-8, 0)))
	}
	var file File
	file.Compare(before.String(), after.String())
	if file.Added != 500 || file.Removed != 500 {
		t.Errorf("+%d -%d, want +500 -500", file.Added, file.Removed)
	}
}

func TestHunksAreUnified(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a\n", "@@ -0,0 +1,1 @@\n+a\n"},
		{"a\n", "", "@@ -1,1 +0,0 @@\n-a\n"},
		{"a", "a\n", "@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n"},
		{"a\nb\nc\nd\ne\n", "b\nc\nd\ne\nf\n", "@@ -1,2 +1,1 @@\n-a\n b\n@@ -5,1 +4,2 @@\n e\n+f\n"},
	} {
		var file File
		file.Compare(c[0], c[1])
		got := ""
		for _, hunk := range file.Hunks(1) {
			got += hunk.String()
		}
		if got != c[2] {
			t.Errorf("%q to %q gave %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
