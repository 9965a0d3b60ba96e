package embed

// The two inner loops are in C because its compiler turns them into vector instructions
// on every processor, and the Go libraries have none for 8-bit integers.

/*
#cgo CFLAGS: -O3
#cgo noescape add_rows
#cgo nocallback add_rows
#cgo noescape dot_rows
#cgo nocallback dot_rows
#include <stddef.h>
#include <stdint.h>

// A fused multiply-add would round otherwise on Arm.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif

static void add_rows(float *restrict sum, size_t width, const int16_t *rows, const int32_t *ids, const float *factors, size_t count) {
	for (size_t i = 0; i < count; i++) {
		const int16_t *row = rows + ids[i] * width;
		for (size_t j = 0; j < width; j++) sum[j] += factors[i] * row[j];
	}
}

static void dot_rows(float *dots, size_t count, const int8_t *rows, const int16_t *query, size_t width) {
	for (size_t i = 0; i < count; i++, rows += width) {
		int32_t dot = 0;
		for (size_t j = 0; j < width; j++) dot += (int16_t)rows[j] * query[j];
		dots[i] = dot;
	}
}
*/
import "C"

import (
	"math"
	"unsafe"
)

// MaxDimensions bounds a vector's length, so that a dot product fits in 32 bits.
const MaxDimensions = 8192

const queryPeak = math.MaxInt32 / MaxDimensions / math.MaxInt8

// addRows adds each row named in ids, times its factor, to sum.
func addRows(sum []float32, rows []int16, ids []int32, factors []float32) {
	if len(ids) > 0 {
		C.add_rows((*C.float)(&sum[0]), C.size_t(len(sum)), (*C.int16_t)(&rows[0]), (*C.int32_t)(&ids[0]), (*C.float)(&factors[0]), C.size_t(len(ids)))
	}
}

// quantise rounds vector to integers of at most peak, and returns what one of them is worth.
func quantise[N int8 | int16](into []N, vector []float32, peak float32) (step float32) {
	var largest float32
	for _, x := range vector {
		x = math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
		if x > largest {
			largest = x
		}
	}
	if largest == 0 {
		clear(into)
		return 0
	}
	factor := float64(peak) / float64(largest)
	for i, x := range vector {
		into[i] = N(math.RoundToEven(float64(x) * factor))
	}
	return largest / peak
}

// inverseLength is what makes a unit vector of vector, or 0 if nothing can.
func inverseLength[N int8 | int16](vector []N) float32 {
	var squares int64
	for _, x := range vector {
		squares += int64(x) * int64(x)
	}
	if squares == 0 {
		return 0
	}
	return float32(1 / math.Sqrt(float64(squares)))
}

// Compress keeps the direction of vector in row, a byte for each dimension.
// Row times the returned scale is a unit vector.
func Compress(row []byte, vector []float32) (scale float32) {
	signed := view[int8](row)
	quantise(signed, vector, math.MaxInt8)
	return inverseLength(signed)
}

// Query is a vector that is ready to be compared with compressed ones.
type Query struct {
	values []int16
	scale  float32
}

// NewQuery prepares vector.
func NewQuery(vector []float32) Query {
	values := make([]int16, len(vector))
	quantise(values, vector, queryPeak)
	return Query{values, inverseLength(values)}
}

// Cosines compares the query with rows, which lie end to end and have one scale each.
func (q Query) Cosines(into []float32, rows []byte, scales []float32) {
	if len(into) == 0 {
		return
	}
	signed := view[int8](rows[:len(into)*len(q.values)])
	C.dot_rows((*C.float)(&into[0]), C.size_t(len(into)), (*C.int8_t)(&signed[0]), (*C.int16_t)(&q.values[0]), C.size_t(len(q.values)))
	for i := range into {
		into[i] *= q.scale * scales[i]
	}
}

type number interface {
	int8 | int16 | uint32 | float32
}

// view reads data as numbers in this machine's byte order, without copying. It must be aligned for them.
func view[N number](data []byte) []N {
	return unsafe.Slice((*N)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(N(0))))
}

// Floats reads data, which must start at a multiple of four, as numbers in this machine's byte order.
func Floats(data []byte) []float32 { return view[float32](data) }
