package job

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ctxpan/engine/intent"
	"ctxpan/engine/task"
)

func recognise(wording string) Job {
	parsed := task.Parse(wording, nil, nil)
	return Recognise(parsed, intent.Classify(parsed))
}

func TestTheManyWaysToPutAJob(t *testing.T) {
	for _, c := range []struct {
		wording string
		kind    Kind
		target  string
	}{
		{"rename ResetToken to Ticket and update all callers", Uses, "ResetToken"},
		{"rename the checkout function to pay", Uses, "checkout"},
		{"cart_total -> basket_total", Uses, "cart_total"},
		{"who calls `send`?", Uses, "send"},
		{"where is applyDiscount used?", Uses, "applyDiscount"},
		{"which files call Cart.total", Uses, "Cart.total"},
		{"add a `ctx` parameter to sendMail", Uses, "sendMail"},
		{"swap the two arguments of formatMoney", Uses, "formatMoney"},
		{"sendMail needs a new argument for the locale", Uses, "sendMail"},
		{"change the signature of render so that name is positional", Uses, "render"},
		{"remove the unused legacyMailer helper", Uses, "legacyMailer"},
		{"move formatMoney into its own module", Uses, "formatMoney"},
		{"I'm about to tighten isValid. Which code is affected?", Uses, "isValid"},
		{"which functions call applyDiscount?", Uses, "applyDiscount"},
		{"make loadCart async", Uses, "loadCart"},
		{"Is anything still relying on old_token? I'd like to delete it", Uses, "old_token"},

		{"add a color field, like pinned", Example, "pinned"},
		{"add a JSON exporter similar to the CSV exporter", Example, "CSV exporter"},
		{"I'd like a --quiet flag that works the same way as --verbose", Example, "--verbose"},
		{"new `shop refund` command modelled on `shop cancel`", Example, "shop cancel"},
		{"add gift cards, and use Coupon as the template", Example, "Coupon"},
		{"Export as YAML, based on the existing CSV export", Example, "CSV export"},
		{"Handle .zst archives, patterned on the xz one", Example, "xz"},
		{"a max-items rule in the spirit of max-weight", Example, "max-weight"},
		{"we already have export_csv, write the same for parquet", Example, "export_csv"},
		{"add .refund() like .cancel()", Example, "cancel"},
		{"add a limit like the class that guards trusted hosts, and test it", Example, "guards trusted hosts"},
		{"let users hide prices, same as they can for the stock level", Example, "stock level"},

		{"How does an order get from the basket to the warehouse?", Flow, ""},
		{"walk me through a password reset", Flow, ""},
		{"A vote changes the score. What's the chain, from the page to the model?", Flow, ""},
		{"I am new here. After the tick, how do orders end up in Postgres?", Flow, ""},
		{"what happens when I press pay", Flow, ""},
		{"trace Login down to the database", Flow, ""},
		{"`shop import` -> parsed rows -> stored products", Flow, ""},
		{"sendMail -> the SMTP server", Flow, ""},
		{"a refund, from the button to the bank", Flow, ""},
		{"how is a coupon checked?", Flow, ""},
		{"If the cart is empty, which functions does a checkout go through?", Flow, ""},
		{"Help me understand how Cart.clean ends up dropping a coupon", Flow, ""},
		{"what goes on under the hood from cart.save() to the INSERT?", Flow, ""},
		{"Take pay(3): what runs between that and the argument being logged?", Flow, ""},
		{"With two workers, I want to see how orders get shared out", Flow, ""},

		{"verify the backup signature on rollback", Change, ""},
		{"fix the parser dropping arguments after a call", Change, ""},
		{"password reset emails never arrive", Change, ""},
		{"remove trailing spaces from product names", Change, ""},
		{"I'd like to add a limit on attempts", Change, ""},
		{"fix the lifecycle of sessions", Change, ""},
		{"totals look like they are rounded twice", Change, ""},
		{"where are sessions stored", Question, ""},
		{"how do I add a product?", Question, ""},
		{"Redirect /foo/ -> /foo loses the query string", Change, ""},
		{"How is the default timeout configured?", Question, ""},
		{"trace: close spans twice", Change, ""},
		{"Some more `master` -> `main`", Change, ""},
		{"review my changes", Review, ""},
	} {
		got, target := recognise(c.wording), ""
		if got.Targets != nil {
			target = got.Targets[0].Name
		}
		if got.Kind != c.kind || target != c.target {
			t.Errorf("%q is %s of %q, want %s of %q", c.wording, got.Kind, target, c.kind, c.target)
		}
	}
}

func TestNamesThatAreListedTogether(t *testing.T) {
	got := recognise("remove addItem, dropItem and `clear`").Targets[0]
	if got.Name != "addItem" || !slices.Equal(got.Also, []string{"dropItem", "clear"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAHintMakesGuessesOfTheExample(t *testing.T) {
	for wording, want := range map[string]string{
		"Can Adyen be a gateway too? Stripe already is one":             "Stripe",
		"a --dry-run switch for imports. --quiet is the flag to clone":  "--quiet",
		"gift-cards should be known everywhere store-credit already is": "store-credit",
		"a --terse switch, i.e. --quiet for reports":                    "--quiet",
		"totals are rounded twice":                                      "",
	} {
		got := ""
		if guesses := recognise(wording).Guesses; guesses != nil {
			got = guesses[0].Name
		}
		if got != want {
			t.Errorf("the first guess of %q is %q, want %q", wording, got, want)
		}
	}
}

func TestParts(t *testing.T) {
	for wording, want := range map[string][]string{
		"Gift notes: store them in the database, expose them in the API, and show them on the receipt": {
			"store them in the database", "expose them in the API", "show them on the receipt",
		},
		"fix the rounding of totals and taxes": nil,
		"Support gift cards. Include a test.":  nil,
		"add a limit, and test it":             nil,
	} {
		if got := recognise(wording).Parts; !slices.Equal(got, want) {
			t.Errorf("%q has the parts %q", wording, got)
		}
	}
}

func TestAnyWordingIsSafeToRead(t *testing.T) {
	pieces := strings.Fields(string(asksForUses+" "+precedesExample+" "+followsExample+" "+travels+" "+parameters+" "+punctuation) + " add remove as is fooBar `` `a` \"\" -> é how")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var wording string
		for range 1 + random.IntN(6) {
			wording += strings.ReplaceAll(pieces[random.IntN(len(pieces))], "_", " ") + " "
		}
		for _, target := range recognise(wording).Targets {
			if first, _, _ := strings.Cut(target.Name, " "); !strings.Contains(wording, first) {
				t.Fatalf("%q has no %q", wording, target.Name)
			}
		}
	}
}
