import {
  extend,
  guard,
  type Operation,
  queue,
  release,
  type Snippet,
  values,
} from "@quorate/core/internal";
import { roster } from "../roster.js";

/**
 * The writer has the name's key, and the readers are its roster. Both wait in one queue, readers
 * as passive waiters, and neither kind passes an earlier waiter of the other.
 */
const turns: Snippet = {
  needs: [guard, queue, values, roster],
  lua: `
local function earlier(ticket, other)
  return not other or ticketTime(ticket) < ticketTime(other)
end

local function wakeWriter(name)
  if queuedUntil and rosterOf(name).count == 0 then notify((front(name, '0', '1'))) end
end

local function wakeNextTurn(name)
  if not queuedUntil then return end
  local writer, first = front(name, '0', '1')[1], front(name, '1', '1')[1]
  if not (first and earlier(first, writer)) then return wakeWriter(name) end
  for _, reader in ipairs(call('ZRANGEBYSCORE', helperKey('queue', name), '1', '1')) do
    if not earlier(reader, writer) then break end
    notify({reader})
  end
end

local function writerInTheWay(name)
  local value = read(prefix .. name)
  return value and {'no', fingerprint(value), call('PTTL', prefix .. name)}
end`,
};

export const grantRead: Operation = {
  name: "grantRead",
  needs: [turns],
  lua: `
local function grantRead(name, owner, ttl, place)
  local refusal = not mayGrant(ttl) and OUT or writerInTheWay(name)
  local ahead = not refusal and queuedUntil and waiterAhead(name, place)
  if not (refusal or ahead) then return enrol(rosterOf(name), owner, ttl) end
  if place then join(name, place) end
  return refusal or {'no', 'queue', ahead}
end`,
};

export const extendRead: Operation = {
  name: "extendRead",
  needs: [turns],
  lua: `
local function extendRead(name, owner, ttl, putBack)
  local readers = rosterOf(name)
  local deadline = call('ZSCORE', readers.key, owner)
  if deadline then
    noteTtl(ttl)
  elseif not putBack or writerInTheWay(name) or not mayGrant(ttl) then
    return {'no'}
  end
  if tonumber(deadline or 0) < now() + ttl then enrol(readers, owner, ttl) end
end`,
};

export const releaseRead: Operation = {
  name: "releaseRead",
  cleansUp: true,
  needs: [turns],
  lua: `
local function releaseRead(name, owner, keepMs)
  local readers = rosterOf(name)
  if not strike(readers, owner) then return {'no'} end
  -- Even an undone attempt wakes the writer, which cannot tell it from a reader.
  if keepMs then enrol(readers, owner, keepMs) else wakeWriter(name) end
end`,
};

export const leaveReaders: Operation = {
  name: "leaveReaders",
  cleansUp: true,
  needs: [turns],
  lua: `
local function leaveReaders(name, ticket)
  drop(name, ticket)
  wakeWriter(name)
end`,
};

export const grantWrite: Operation = {
  name: "grantWrite",
  needs: [turns],
  lua: `
local function grantWrite(name, owner, ttl, place)
  if place then join(name, place) end
  if not mayGrant(ttl) then return OUT end
  local readers = rosterOf(name)
  if readers.count > 0 then return {'no', 'readers', call('PTTL', readers.key)} end
  local ahead = queuedUntil and waiterAhead(name, place)
  if queuedUntil and not ahead then
    local waiting, left = front(name, '1', '1')
    ahead = waiting[1] and earlier(waiting[1], place and place[1]) and left
  end
  if not ahead and call('SET', prefix .. name, owner, 'NX', 'PX', ttl) then return end
  return writerInTheWay(name) or {'no', 'queue', ahead or 0}
end`,
};

export const extendWrite: Operation = {
  name: "extendWrite",
  needs: [turns, extend],
  lua: `
local function extendWrite(name, owner, ttl, putBack)
  -- Putting the key back is a grant, and a reader may yet count this node in its majority.
  return extend(name, owner, ttl, putBack and rosterOf(name).count == 0)
end`,
};

export const releaseWrite: Operation = {
  name: "releaseWrite",
  cleansUp: true,
  needs: [turns, release],
  lua: `
local function releaseWrite(name, owner, keepMs, quietly)
  local refusal = release(name, owner, keepMs, true)
  if refusal then return refusal end
  if not quietly then wakeNextTurn(name) end
end`,
};

export const leaveWriters: Operation = {
  name: "leaveWriters",
  cleansUp: true,
  needs: [turns],
  lua: `
local function leaveWriters(name, ticket)
  drop(name, ticket)
  if not read(prefix .. name) then wakeNextTurn(name) end
end`,
};
