package terms

// IsCompound reports whether a word has several parts, as resetToken and reset_token do.
func IsCompound(word string) bool {
	_, whole := Split(word)
	return whole != ""
}
