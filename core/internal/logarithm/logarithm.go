// Package logarithm adds numbers that are held as their base-2 logarithms, as counts of strings
// and probabilities must be to stay within a float.
package logarithm

import "math"

// Zero is the logarithm of 0.
var Zero = math.Inf(-1)

// Add returns log₂(2ˣ + 2ʸ).
func Add(x, y float64) float64 {
	if x < y {
		x, y = y, x
	}
	if y == Zero || x-y > 60 {
		return x
	}
	return x + math.Log2(1+math.Exp2(y-x))
}

// Of returns log₂ n.
func Of(n int) float64 { return math.Log2(float64(n)) }
