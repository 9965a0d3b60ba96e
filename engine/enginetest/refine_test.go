package enginetest

import (
	"fmt"
	"slices"
	"testing"

	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

func TestADroppedFolderNoLongerSteersTheNextCycle(t *testing.T) {
	p := newShop(t)
	for i := range 6 {
		p.write(fmt.Sprintf("notes/%d.txt", i), "Invoices are sent by emails.\n")
	}
	steering := func(dropped ...string) (folders []string) {
		e := p.open()
		defer e.Close()
		request := retrieve.Request{Task: "password token emails", MinCycles: 2, Cycles: 2, DroppedTerms: dropped}
		p.check(e.With(t.Context(), func(snapshot *index.Snapshot) error {
			r, err := retrieve.Run(t.Context(), snapshot, request, e.Settings, retrieve.Scorers{Weights: rank.Fitted()})
			if err == nil {
				folders = slices.Concat(r.Feedback.Folders, r.Feedback.RuledOut)
			}
			return err
		}))
		return folders
	}
	for _, folder := range []string{"auth", "notes"} {
		if before, after := steering(), steering(folder+"/*"); !slices.Contains(before, folder) || slices.Contains(after, folder) {
			t.Errorf("dropping %s/* turned %v into %v", folder, before, after)
		}
	}
}
