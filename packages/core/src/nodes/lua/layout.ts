// Both define helperKey(kind, name), the key of a name's helper data, and `cluster`.

export const oneServer = `
local cluster
local function helperKey(kind, name)
  return reserved .. kind .. ':' .. name
end`;

export const shard = `
local cluster, tags = {}, {}

local function slotOf(key)
  return call('CLUSTER', 'KEYSLOT', key)
end

-- A hash tag for the key's slot. Only a key with a stray brace needs the search.
local function tagOf(key)
  local tag = string.match(key, '^[^{]*{([^}]+)}') or (not string.find(key, '}', 1, true) and key)
  if tag then return tag end
  local slot, number = slotOf(key), 0
  while slotOf(tostring(number)) ~= slot do number = number + 1 end
  return tostring(number)
end

local function helperKey(kind, name)
  tags[name] = tags[name] or tagOf(prefix .. name)
  return reserved .. kind .. ':{' .. tags[name] .. '}' .. name
end

function cluster.ownSlots()
  local ranges = string.match(call('CLUSTER', 'NODES'), 'myself[^\\n]-connected([^%[\\n]*)')
  return (string.gsub(ranges, '%s+$', ''))
end

-- Whether the running call's name is in a slot that the shard had when it was admitted.
local admittedSlots
function cluster.admits()
  admittedSlots = admittedSlots or call('HGET', recordKey, 'slots') or ''
  local names = calls[at]
  local slot = slotOf(prefix .. (type(names) == 'string' and names or names[1]))
  for first, last in string.gmatch(admittedSlots, '(%d+)%-?(%d*)') do
    if slot >= tonumber(first) and slot <= tonumber(last == '' and first or last) then return true end
  end
end

function cluster.admit()
  admittedSlots = call('HGET', recordKey, 'newSlots')
  call('HSET', recordKey, 'slots', admittedSlots)
end`;
