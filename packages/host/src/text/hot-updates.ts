/** In a development server, a module for an engine takes its own updates, and hands them to the materials made from it. */
import { objectLiteral } from './literal.ts'
import { exportedLocals } from './module-text.ts'

/**
 * The other half of the runtime's `hot-update.ts`. It marks each shader and pass, and gives whether the update has
 * reached somebody. If not, the bundler passes it on to the importers, as for any module.
 */
const REPLACE = `function findParts(value,path,parts){
if(!value||typeof value!=='object')return parts;
if(path&&(value.reflection||value.state))parts[path]=value;
if(!path||!value.reflection)Object.keys(value).forEach(function(key){findParts(value[key],path+'/'+key,parts)});
return parts
}
function replaceParts(before,after){
var followers=new Set(),isWhole=true;
Object.keys(after).forEach(function(path){
if(!after[path].followers)Object.defineProperty(after[path],'followers',{value:new Set()})
});
if(!before)return true;
Object.keys(before).forEach(function(path){
var part=before[path];
if(!after[path])isWhole=isWhole&&part.followers.size===0;
else if(!part.replacedBy)Object.defineProperty(part,'replacedBy',{value:after[path]});
part.followers.forEach(function(reference){if(reference.deref())followers.add(reference.deref())})
});
followers.forEach(function(follower){follower.followEdit()});
return isWhole&&followers.size>0
}`

/** `hot` is how the bundler spells its interface. Variants are made on demand, so a module with them is left as it is. */
export function withHotUpdates(code: string, hot: 'import.meta.hot' | 'module.hot'): string {
  const locals = exportedLocals(code)
  if (locals.has('variants')) return code
  locals.delete('reflection')
  locals.delete('spirv')
  return `${code}${REPLACE}
if(${hot}){
const parts=findParts(${objectLiteral(locals)},'',{});
${hot}.accept();
${hot}.dispose(function(data){data.parts=parts});
if(!replaceParts(${hot}.data&&${hot}.data.parts,parts))${hot}.invalidate()
}
`
}
