package calls

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/indextest"
)

const project = `
-- go.mod --
module shop
-- pay.go --
package shop

type Gateway interface {
	Charge() error
}

func Checkout(g Gateway) error {
	audit()
	return g.Charge()
}

func audit() {}
-- card.go --
package shop

type Card struct{}

func (Card) Charge() error { return nil }
-- hidden.go --
package shop

func retry() { audit() }
-- cart.py --
class Cart:
    def __init__(self):
        self.lines = []

def open_cart():
    return Cart()

class Basket(Cart):
    def __init__(self):
        super().__init__()

class Trolley(Cart):
    def __init__(self):
        self.wheels = 4
-- plugin.py --
class Plugin:
    def init(self):
        pass

class Coupons(Plugin):
    def init(self):
        pass

def boot(plugin: Plugin):
    plugin.init()
-- door.go --
package shop

type Door interface{ Open(); Shut() }

type Gate struct{}

func (Gate) Open() {}
func (Gate) Shut() {}

func pass(d Door) {
	d.Open()
	d.Shut()
}
`

func TestCalls(t *testing.T) {
	snapshot := indextest.Load(t, txtar.Parse([]byte(project)).Files)
	resolver := xref.New(snapshot)
	finder := New(resolver, func(id index.ID) bool { return snapshot.Files[id].Path != "hidden.go" })
	describe := func(calls []Call) (lines []string) {
		for _, c := range calls {
			lines = append(lines, fmt.Sprintf("%s:%d>%s:%d", snapshot.Files[c.From.File].Path, c.From.Number, snapshot.Files[c.To.File].Path, c.To.Number))
		}
		return lines
	}
	for _, c := range []struct {
		name     string
		from, to []string
	}{
		{"Checkout", []string{"pay.go:8>pay.go:12", "pay.go:9>card.go:5"}, nil},
		{"audit", nil, []string{"pay.go:8>pay.go:12"}},
		{"Card.Charge", nil, []string{"pay.go:9>card.go:5"}},
		{"open_cart", []string{"cart.py:6>cart.py:2"}, nil},
		{"Cart.__init__", nil, []string{"cart.py:6>cart.py:2"}},
		{"Basket.__init__", []string{"cart.py:10>cart.py:2"}, nil},
		{"boot", []string{"plugin.py:10>plugin.py:6", "plugin.py:10>plugin.py:2"}, nil},
		{"pass", []string{"door.go:11>door.go:7", "door.go:12>door.go:8"}, nil},
		{"Card", nil, nil},
	} {
		site := resolver.Definitions(xref.ParseQuery(c.name))[0]
		if got := describe(finder.From(site.File, site.Code())); !slices.Equal(got, c.from) {
			t.Errorf("%s calls %v, want %v", c.name, got, c.from)
		}
		if got := describe(finder.To(site)); !slices.Equal(got, c.to) {
			t.Errorf("%s is called by %v, want %v", c.name, got, c.to)
		}
	}
}
