"""Add up each group's places. Then sort the groups by (sum, number)."""

n = int(input())
names = []
sums = [0] * n
for _ in range(n):
    words = input().split()
    names.append(words[:4])
    for place, group in enumerate(map(int, words[4:]), 1):
        sums[group - 1] += place

for total, group in sorted((sums[g], g) for g in range(n)):
    rank = 1 + sum(other < total for other in sums)
    print(rank, *names[group])
