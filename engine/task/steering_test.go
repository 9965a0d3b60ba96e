package task

import "testing"

func TestSteering(t *testing.T) {
	for _, c := range []struct {
		prompt                 string
		refersBack, onlySteers bool
	}{
		{"ok that looks good, but make the error message more user friendly", true, true},
		{"No, don’t change the public API", true, true},
		{"make the timeout configurable too", true, true},
		{"that breaks the invoice total", true, false},
		{"ok, now call `IssueToken` there", true, false},
		{"yes, and fix auth/token.go", true, false},
		{"can you add coupons to the cart?", false, false},
		{"is there a retry limit?", false, false},
		{"presigned links expire too early", false, false},
		{"nodes vanish from the tree", false, false},
		{"thanks. next one: invoices round down", false, false},
		{"thanks", true, true},
	} {
		task := Parse(c.prompt, nil, nil)
		if task.RefersBack() != c.refersBack || task.OnlySteers() != c.onlySteers {
			t.Errorf("%q: refers back %t, only steers %t", c.prompt, task.RefersBack(), task.OnlySteers())
		}
	}
}
