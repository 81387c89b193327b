# frozen_string_literal: true

def depth(calls)
  calls.zero? ? 0 : depth(calls - 1) + 1
end

what, n = gets.split
n = n.to_i
raise ArgumentError, 'planted' if what == 'throw'

if what == 'recurse'
  n = depth(n)
else
  kept = Array.new({ 'absurd' => 1 << 42, 'hold' => n }.fetch(what, 4))
  n.times { |i| kept[i % kept.size] = (i % 9).to_s * (1 << 20) }
end
puts what == 'greet' ? '정답' : n
