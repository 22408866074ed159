"""Keep the largest sum that ends at each value. A negative sum is never worth extending."""

for _ in range(int(input())):
    n = int(input())
    values = list(map(int, input().split()))
    best = values[0]
    best_ending_here = 0
    for value in values:
        best_ending_here = max(best_ending_here, 0) + value
        best = max(best, best_ending_here)
    print(best)
