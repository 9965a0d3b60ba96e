package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	check := func(name string, x, got, want float64) {
		isSame := got == want || math.IsNaN(got) && math.IsNaN(want)
		if !isSame && !(math.Abs(got-want) <= 2e-14*math.Abs(want) && !math.IsInf(want, 0)) {
			t.Fatalf("%s(%g) = %g, want %g", name, x, got, want)
		}
	}
	inputs := []float64{0, 1, -1, 0.5, 700, -700, 800, -800, 1e300, 1e-300, math.Inf(1), math.Inf(-1), math.NaN()}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		inputs = append(inputs, 30*random.NormFloat64())
	}
	for _, x := range inputs {
		check("Exp", x, Exp(x), math.Exp(x))
		check("Log", x, Log(x), math.Log(x))
		check("Log2", x, Log2(x), math.Log(x)/math.Ln2)
	}
	if Exp(0) != 1 || Log(1) != 0 || Log2(1.0/32) != -5 {
		t.Error("an exact result is not exact")
	}
}

func TestSameBitsEverywhere(t *testing.T) {
	var sum uint64
	for i := 1; i < 10_000; i++ {
		x := float64(i) / 97
		sum = 31*sum + math.Float64bits(Exp(-x)) + math.Float64bits(Log(x)) + math.Float64bits(Log2(x))
	}
	if sum != 0xf043284a209c4952 {
		t.Errorf("the results add up to %#x, which is not what x86-64 gives", sum)
	}
}
