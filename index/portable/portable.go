// Package portable has the exponential and logarithms with the same last bit on every processor, which package math's lack.
// That bit can break a tie, and so change a pack. They are right to about 14 digits.
//
// For the same reason, a product that is then added to something is written float32(a*b) or float64(a*b) throughout the project.
// Without the conversion Go fuses the two operations on Arm, and rounds once where x86-64 rounds twice. "make release" finds such places.
package portable

import "math"

// math.Ln2 in two parts, of which the first has so few bits that its multiples are exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// The terms of each series, highest first.
var (
	expSeries   = [...]float64{1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1}
	atanhSeries = [...]float64{1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}
)

// Exp returns e to the power of x.
func Exp(x float64) float64 {
	if !(math.Abs(x) < 750) { // the result is 0, infinite or not a number, on any processor
		return math.Exp(x)
	}
	twos := math.Round(x / math.Ln2)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	return math.Ldexp(polynomial(expSeries[:], rest), int(twos))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	twos, rest := splitLog(x)
	return float64(twos*math.Ln2) + rest
}

// Log2 returns the binary logarithm of x, which for a power of two is exact.
func Log2(x float64) float64 {
	twos, rest := splitLog(x)
	return twos + rest/math.Ln2
}

// splitLog returns the power of two that is nearest to x, and the natural logarithm of what is left.
func splitLog(x float64) (twos, rest float64) {
	if !(x > 0 && x <= math.MaxFloat64) {
		return 0, math.Log(x)
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	ratio := (fraction - 1) / (fraction + 1)
	return float64(exponent), float64(2 * ratio * polynomial(atanhSeries[:], ratio*ratio))
}

func polynomial(terms []float64, x float64) (sum float64) {
	for _, term := range terms {
		sum = float64(sum*x) + term
	}
	return sum
}
