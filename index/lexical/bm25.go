package lexical

import "ctxpan/index/portable"

// IDF is BM25's inverse document frequency, for a term that docFreq of total documents have.
func IDF(docFreq, total int) float32 {
	return float32(portable.Log(1 + float64((float32(total-docFreq)+0.5)/(float32(docFreq)+0.5))))
}

// TermFrequency is BM25's term frequency, for a text of relativeLength times the usual. lengthWeight is its b.
func TermFrequency(count, relativeLength, lengthWeight float32) float32 {
	const k1 = 1.2
	return count * (k1 + 1) / (count + float32(k1*(1-lengthWeight+float32(lengthWeight*relativeLength))))
}
